/**
 * Shlink's REST API under {@code /rest}, for the clients that were written for it. It only
 * translates: validation, permission, history and rate limits are those of the services. It is a
 * plain servlet, so that it shares no provider with the service's own API.
 */
package shortlink.api.shlink;
