/**
 * Secret addresses that show statistics to someone without an account. Each view is read with the
 * rights that the address's maker has at that moment.
 */
package shortlink.report;
