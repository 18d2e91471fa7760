/**
 * Adds, changes and removes domains. It stands above {@code link}, because a domain goes only with
 * its links.
 */
package shortlink.domainadmin;
