/** The pieces of HTTP that the API, the dashboard and the visitor pages share. */
package shortlink.platform.http;
