/**
 * Counting clicks once. {@link shortlink.click.ClickWriter} explains the protocol. Only totals are
 * kept: no address and no full user agent.
 */
package shortlink.click;
