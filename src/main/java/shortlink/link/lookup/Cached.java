package shortlink.link.lookup;

/** What a {@link CacheName} stands for. */
public sealed interface Cached permits CachedLink, CachedKey {}
