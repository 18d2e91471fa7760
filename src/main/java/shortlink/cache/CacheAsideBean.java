package shortlink.cache;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import shortlink.feed.ChangeFeed;
import shortlink.feed.KnownChanges;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.LinkName;
import shortlink.platform.concurrent.Batcher;
import shortlink.platform.concurrent.Bulkheads;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;
import shortlink.platform.redis.Redis;

/**
 * Finds a link: in the near cache, then in Redis, then in PostgreSQL.
 *
 * <p>Why no answer is stale. Take a change that was answered before a request arrived.
 *
 * <ol>
 *   <li>The change added the link's key to the change feed in its own transaction, and was answered
 *       250 ms after its commit.
 *   <li>The request relies only on a read of the feed that began at most 250 ms before it arrived.
 *       That read began after the commit, so this node knows of the change and of its position.
 *   <li>A copy of the link carries the feed's position from the statement that read the link. If it
 *       lacks the change, that position is lower than the change's.
 *   <li>No copy is used if a later change to its key is known, or if its position is not one that
 *       this node has read. A link loaded for this very request was read after it arrived.
 * </ol>
 *
 * <p>Nothing here trusts Redis. A failed delete, a late fill, an old snapshot, a promoted replica
 * and another installation's entry all fail step 4. Only a node that cannot read the feed skips
 * step 2, and serves what it holds until it learns that other nodes can.
 */
@Singleton
public class CacheAsideBean {
  private static final Duration LOCK_WAIT = Duration.ofMillis(500);
  private static final Duration LOCK_RETRY = Duration.ofMillis(10);
  private static final int RELOADS_PER_TRIP = 200;
  private static final String ANY_LINK = "";

  private final ChangeFeed feed;
  private final NearCache near;
  private final PunctuatedSlugFilter punctuated;
  private final Stores stores;
  private final Database database;
  private final Bulkheads bulkheads;
  private final CacheCounts counts;
  private final Batcher<String, LinkName, Optional<Lookup>> gets;
  private final Batcher<String, LinkName, Optional<Lookup>> loads;
  private final BlockingQueue<LinkName> due = new ArrayBlockingQueue<>(20_000);

  @Inject
  CacheAsideBean(
      ChangeFeed feed,
      NearCache near,
      PunctuatedSlugFilter punctuated,
      Stores stores,
      Database database,
      Bulkheads bulkheads,
      CacheCounts counts) {
    this.feed = feed;
    this.near = near;
    this.punctuated = punctuated;
    this.stores = stores;
    this.database = database;
    this.bulkheads = bulkheads;
    this.counts = counts;
    gets = new Batcher<>((any, names) -> stores.get(names));
    loads = new Batcher<>((any, names) -> stores.lockLoadAndFill(names));
  }

  /**
   * Empty if there is no such link. Fails as unavailable if no level can tell.
   *
   * @param arrived the request's {@link System#nanoTime}
   */
  public Optional<CachedLink> find(LinkName name, long arrived) {
    feed.requireCurrent(arrived);
    Copy held = near.get(name.key());
    if (held == null) {
      return punctuated.mayExist(name) ? counts.record(fromStores(name)) : Optional.empty();
    }
    if (held.isDue(arrived) && near.claimReload(name.key(), held)) {
      if (!held.isExpired(arrived) || !database.alarms().raised().isEmpty()) {
        due.offer(name);
      } else {
        try {
          return counts.record(fromStores(name));
        } catch (Problem unavailable) {
          // The expired copy is served, since no known change has outdated it.
        }
      }
    }
    return counts.record(Lookup.Level.NEAR, held);
  }

  /** {@code /PROMO} reaches {@code promo} only while it is known that there is no {@code PROMO}. */
  public void keepMissing(LinkName name) {
    near.keep(name.key());
  }

  /** Requests that are here at the same moment share each round trip. */
  private Lookup fromStores(LinkName name) {
    Optional<Lookup> found = gets.call(ANY_LINK, name);
    if (found.isPresent()) {
      return found.get();
    }
    Bulkheads.Permit permit = bulkheads.enter(Workload.LOOKUPS, null);
    try (permit) {
      long giveUp = System.nanoTime() + LOCK_WAIT.toNanos();
      found = loads.call(ANY_LINK, name);
      while (found.isEmpty() && System.nanoTime() - giveUp < 0) {
        Pause.of(LOCK_RETRY);
        found = loads.call(ANY_LINK, name);
      }
      return found
          .or(() -> stores.loadAroundRedis(List.of(name)).getFirst())
          .orElseThrow(Problem::unavailable);
    }
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMillis(200), "reload-links", this::reloadDue);
  }

  private void reloadDue() {
    var names = new ArrayList<LinkName>();
    while (due.drainTo(names, RELOADS_PER_TRIP) > 0) {
      stores.lockLoadAndFill(names);
      names.clear();
    }
  }

  /**
   * The steps that leave the node. They are a bean of their own because only calls between beans
   * pass the circuit breakers, which alone decide whether Redis is tried. Each answers in the order
   * of the names, and keeps what it finds in the near cache.
   */
  @Singleton
  public static class Stores {
    private static final int FAILURES_IN_A_ROW = 4;
    private static final int OPEN_MILLIS = 1_000;

    private final ChangeFeed feed;
    private final NearCache near;
    private final RedisCache redis;
    private final LinkLoader postgres;

    @Inject
    Stores(ChangeFeed feed, NearCache near, RedisCache redis, LinkLoader postgres) {
      this.feed = feed;
      this.near = near;
      this.redis = redis;
      this.postgres = postgres;
    }

    /** Empty where Redis has no good copy. Socket time-outs bound the wait. */
    @CircuitBreaker(
        failOn = Redis.Unavailable.class,
        requestVolumeThreshold = FAILURES_IN_A_ROW,
        failureRatio = 1,
        delay = OPEN_MILLIS)
    @Fallback(
        fallbackMethod = "getNothing",
        applyOn = {Redis.Unavailable.class, CircuitBreakerOpenException.class})
    List<Optional<Lookup>> get(List<LinkName> names) {
      var found = new HashMap<String, Lookup>();
      keep(goodCopiesInRedis(names), Lookup.Level.REDIS, found);
      return inOrder(names, found);
    }

    List<Optional<Lookup>> getNothing(List<LinkName> names) {
      return inOrder(names, Map.of());
    }

    /** Empty where another reader has the lock, and will fill Redis in a moment. */
    @CircuitBreaker(
        failOn = Redis.Unavailable.class,
        requestVolumeThreshold = FAILURES_IN_A_ROW,
        failureRatio = 1,
        delay = OPEN_MILLIS)
    @Fallback(
        fallbackMethod = "loadAroundRedis",
        applyOn = {Redis.Unavailable.class, CircuitBreakerOpenException.class})
    List<Optional<Lookup>> lockLoadAndFill(List<LinkName> names) {
      postgres.requireUp();
      RedisCache.Locks locks = redis.tryLock(LinkName.keys(names));
      var found = new HashMap<String, Lookup>();
      Map<String, Copy> loaded = Map.of();
      try {
        // The lock's last holder may have filled Redis since our miss.
        Map<String, Copy> filled = goodCopiesInRedis(names);
        filled.values().removeIf(copy -> copy.isDue(System.nanoTime()));
        keep(filled, Lookup.Level.REDIS, found);

        loaded =
            postgres.load(
                names.stream()
                    .filter(
                        name -> locks.keys().contains(name.key()) && !found.containsKey(name.key()))
                    .toList());
        keep(loaded, Lookup.Level.MISS, found);
        return inOrder(names, found);
      } finally {
        redis.fillAndUnlock(locks, loaded);
      }
    }

    List<Optional<Lookup>> loadAroundRedis(List<LinkName> names) {
      var found = new HashMap<String, Lookup>();
      keep(postgres.load(names), Lookup.Level.FALLBACK, found);
      return inOrder(names, found);
    }

    private Map<String, Copy> goodCopiesInRedis(List<LinkName> names) {
      Map<String, Copy> copies = redis.get(LinkName.keys(names));
      copies.entrySet().removeIf(copy -> !isGood(copy.getKey(), copy.getValue()));
      return copies;
    }

    private boolean isGood(String key, Copy copy) {
      KnownChanges known = feed.known();
      return known.includes(copy.position()) && !copy.isOutdatedBy(known, key);
    }

    private void keep(Map<String, Copy> copies, Lookup.Level level, Map<String, Lookup> found) {
      copies.forEach(
          (key, copy) -> {
            near.put(key, copy);
            found.put(key, new Lookup(copy, level));
          });
    }

    private static List<Optional<Lookup>> inOrder(List<LinkName> names, Map<String, Lookup> found) {
      return names.stream().map(name -> Optional.ofNullable(found.get(name.key()))).toList();
    }
  }
}
