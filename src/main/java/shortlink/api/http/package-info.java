/**
 * What every call of the API shares: its key, its body, repeats of it, and refusals as problem
 * responses.
 */
package shortlink.api.http;
