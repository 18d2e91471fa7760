/**
 * Users, their passwords, second factors, sign-ins and API keys. Every service call names the
 * {@link shortlink.access.Actor} that makes it.
 */
package shortlink.account;
