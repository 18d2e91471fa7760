/**
 * The one write path. {@link shortlink.link.write.LinkWriter} writes every version of a link, and
 * records the version, the event and the cache keys with it. {@link
 * shortlink.link.write.LinkWrites} hands one out only inside a scope that waits for every node.
 */
package shortlink.link.write;
