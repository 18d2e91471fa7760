/**
 * Reads, locks and searches links with SQL. Only {@code shortlink.link} may call it, so that no
 * read can skip the permission check.
 */
package shortlink.link.store;
