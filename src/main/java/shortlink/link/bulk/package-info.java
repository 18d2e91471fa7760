/**
 * Changes to many links. Each is a job over a {@link shortlink.link.bulk.LinkSelection} that is
 * fixed before it starts, and passes over a link that refuses.
 */
package shortlink.link.bulk;
