/**
 * Statistics and reports. {@link shortlink.stats.RollUp} adds written clicks to totals by link,
 * period and group, and the other classes read those totals.
 */
package shortlink.stats;
