package shortlink.feed;

/**
 * A position in the change feed.
 *
 * @param number rises by one with each change, in the order of their commits
 * @param stamp is random, and so tells this position from one with the same number in another
 *     installation, or in this one before it was restored from a backup
 */
public record Position(long number, long stamp) {}
