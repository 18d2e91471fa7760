package shortlink.cache;

import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;
import shortlink.feed.Change;
import shortlink.feed.ChangeFeed;
import shortlink.feed.KnownChanges;
import shortlink.link.lookup.Cached;
import shortlink.link.lookup.CachedKey;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.jobs.NodeStarted;

/**
 * This node's own copies. It holds none that a known change has outdated: such a copy is refused
 * when it comes in, and dropped when the change does. Nothing leaves for its age, so that every
 * link which has been visited can still be served without the stores.
 */
@Singleton
public class NearCache implements ChangeFeed.Follower {
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final int BYTES_PER_ENTRY = 420;
  private static final int BYTES_PER_BRANCH = 200;
  private static final int BYTES_PER_SLUG = 60;
  private static final Duration RETRY_RELOAD_AFTER = Duration.ofSeconds(1);

  private final ChangeFeed feed;
  private final ConcurrentMap<String, Copy> links = withRoomFor(HEAP / 5);

  /** The negative cache is separate, so that a scan of unknown slugs pushes no link out. */
  private final ConcurrentMap<String, Copy> misses = withRoomFor(HEAP / 100);

  @Inject
  NearCache(ChangeFeed feed) {
    this.feed = feed;
  }

  void start(@Observes @Priority(10) NodeStarted started) {
    feed.follow(this);
  }

  public boolean isEmpty() {
    return links.isEmpty();
  }

  @Nullable Copy get(String key) {
    Copy link = links.get(key);
    return link != null ? link : misses.get(key);
  }

  void put(String key, Copy copy) {
    boolean amongLinks = copy.content().isPresent() || links.containsKey(key);
    put(amongLinks ? links : misses, key, copy);
  }

  /**
   * Moves a cached miss from the negative cache to the main one, where a scan of unknown slugs
   * cannot evict it.
   */
  void keep(String key) {
    Copy miss = misses.get(key);
    if (miss != null) {
      put(links, key, miss);
      misses.remove(key);
    }
  }

  /** The check is under the key's lock, which {@link #apply} takes after the change is known. */
  private void put(ConcurrentMap<String, Copy> into, String key, Copy copy) {
    KnownChanges known = feed.known();
    into.compute(key, (same, old) -> copy.isOutdatedBy(known, key) ? old : copy);
    if (!known.equals(feed.known())) {
      // The cache was cleared meanwhile, and that may have missed this put.
      into.remove(key, copy);
    }
  }

  /**
   * Returns true to one caller, who must then reload the copy. If that fails, another caller gets
   * true a second later.
   */
  boolean claimReload(String key, Copy held) {
    var claimed =
        new Copy(
            held.content(),
            held.position(),
            System.nanoTime() + RETRY_RELOAD_AFTER.toNanos(),
            held.expiresAt());
    return links.replace(key, held, claimed) || misses.replace(key, held, claimed);
  }

  @Override
  public void apply(Change change) {
    if (change.kind() == Change.Kind.LINK || change.kind() == Change.Kind.NEW_LINK) {
      for (String key : change.keys()) {
        // Unlike remove, compute waits for a put of the same key that is under way.
        links.compute(key, (same, old) -> null);
        misses.compute(key, (same, old) -> null);
      }
    }
  }

  @Override
  public void reload() {
    links.clear();
    misses.clear();
  }

  private static ConcurrentMap<String, Copy> withRoomFor(long bytes) {
    return Caffeine.newBuilder()
        .maximumWeight(bytes)
        .<String, Copy>weigher(NearCache::bytes)
        .executor(Runnable::run)
        .build()
        .asMap();
  }

  private static int bytes(String key, Copy copy) {
    return BYTES_PER_ENTRY + 2 * key.length() + copy.content().map(NearCache::bytes).orElse(0);
  }

  private static int bytes(Cached content) {
    return switch (content) {
      case CachedLink link -> bytes(link.policy());
      case CachedKey key ->
          key.slugs().stream().mapToInt(slug -> BYTES_PER_SLUG + 2 * slug.text().length()).sum();
    };
  }

  private static int bytes(RedirectPolicy link) {
    return link.targets().mapToInt(target -> BYTES_PER_BRANCH + target.text().length()).sum()
        - BYTES_PER_BRANCH;
  }
}
