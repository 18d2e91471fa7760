package shortlink.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import shortlink.domain.Domains;
import shortlink.feed.Change;
import shortlink.feed.ChangeFeed;
import shortlink.link.model.CacheName;
import shortlink.link.model.KeyName;
import shortlink.link.model.LinkName;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.url.Slug;

/**
 * A Bloom filter of the slugs and forgiving keys that hold a slash or other punctuation. Visitors
 * send endless paths of that kind, such as {@code /jira/ABC-123} or {@code /menu&utm_id=7}, and
 * each might be a link of its own. The filter rules nearly all of them out without a read or an
 * entry in the negative cache. It follows the change feed, so it knows every link whose creation
 * has been answered.
 */
@Singleton
class PunctuatedSlugFilter implements ChangeFeed.Follower {
  /** Two megabytes. With a million such slugs, one path in 500 costs a read. */
  private static final int BITS = 1 << 24;

  private static final int HASHES = 4;

  private static final class Filter {
    final AtomicLongArray words = new AtomicLongArray(BITS / Long.SIZE);
    volatile boolean complete;
  }

  private final Database database;
  private final Domains domains;
  private volatile Filter filter = new Filter();

  @Inject
  PunctuatedSlugFilter(Database database, Domains domains) {
    this.database = database;
    this.domains = domains;
  }

  /** False only if there is certainly no such link. */
  boolean mayExist(CacheName name) {
    Filter now = filter;
    return !Slug.hasPunctuation(name.text())
        || !now.complete
        || bits(name.key()).allMatch(bit -> (now.words.get(bit / Long.SIZE) & 1L << bit) != 0);
  }

  void start(@Observes @Priority(15) NodeStarted started, ChangeFeed feed, Scheduler scheduler) {
    feed.follow(this);
    fill();
    scheduler.every(Duration.ofMillis(200), "punctuated-slugs", this::fill);
  }

  @Override
  public void apply(Change change) {
    if (change.kind() == Change.Kind.LINK || change.kind() == Change.Kind.NEW_LINK) {
      change.keys().stream()
          .filter(key -> Slug.hasPunctuation(CacheName.textOf(key)))
          .forEach(key -> add(filter, key));
    }
  }

  /**
   * A job fills the new filter, so that the feed is not held up. Until then every path may exist.
   */
  @Override
  public void reload() {
    filter = new Filter();
  }

  private void fill() {
    Filter now = filter;
    if (!now.complete) {
      database.write(
          sql ->
              sql.forEach(
                  "select domain_id, host, slug from address join domain d on d.id = domain_id where slug ~ '[%s]'"
                      .formatted(Slug.PUNCTUATION.replace("'", "''")),
                  row -> {
                    var name =
                        new LinkName(
                            domains.of(row.getInt(1), row.getString(2)),
                            new Slug(row.getString(3)));
                    add(now, name.key());
                    add(now, KeyName.of(name).key());
                  }));
      now.complete = true;
    }
  }

  private static void add(Filter into, String key) {
    bits(key).forEach(bit -> into.words.getAndUpdate(bit / Long.SIZE, word -> word | 1L << bit));
  }

  private static IntStream bits(String key) {
    long[] hash = MurmurHash3.hash128x64(key.getBytes(UTF_8));
    return IntStream.range(0, HASHES).map(i -> Math.floorMod(hash[0] + i * hash[1], BITS));
  }
}
