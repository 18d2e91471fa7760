/**
 * The one client for the requests that the service itself makes: webhooks, titles and target
 * checks. Users choose those addresses, so it connects only to public ones, and bounds what an
 * answer can cost.
 */
package shortlink.platform.outbound;
