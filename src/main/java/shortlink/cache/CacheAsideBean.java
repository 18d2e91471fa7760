package shortlink.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import shortlink.feed.ChangeFeed;
import shortlink.feed.KnownChanges;
import shortlink.link.lookup.CachedKey;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.CacheName;
import shortlink.link.model.KeyName;
import shortlink.link.model.LinkName;
import shortlink.platform.concurrent.Batcher;
import shortlink.platform.concurrent.Bulkheads;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.problem.Problem;

/**
 * Finds a link: in the near cache, then in Redis, then in PostgreSQL.
 *
 * <p>Why no answer is stale. Take a change that was answered before a request arrived.
 *
 * <ol>
 *   <li>The change added the link's key to the change feed in its own transaction.
 *   <li>This node knows of the change and of its position. If the node is a member, the request
 *       relies on a read of the feed that began at most 250 ms before it arrived, and the change
 *       was answered either after this node confirmed it or 250 ms after its commit. No change is
 *       answered sooner than that after a node has ceased to be a member. Such a node relies only
 *       on a read that began after the request arrived.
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
  private static final Duration LOCK_WAIT = Duration.ofMillis(300);
  private static final Duration LOCK_RETRY = Duration.ofMillis(10);
  private static final int RELOADS_PER_TRIP = 200;

  private final ChangeFeed feed;
  private final NearCache near;
  private final PunctuatedSlugFilter punctuated;
  private final RedisCache redis;
  private final RedisFills fills;
  private final LinkLoader postgres;
  private final Bulkheads bulkheads;
  private final CacheCounts counts;
  private final BlockingQueue<CacheName> due = new ArrayBlockingQueue<>(20_000);

  /** Requests that are here at the same moment share each round trip. */
  private final Batcher<Lookup.Level, CacheName, RedisAnswer> gets;

  private final Batcher<Lookup.Level, CacheName, Optional<Lookup>> loads;

  @Inject
  CacheAsideBean(
      ChangeFeed feed,
      NearCache near,
      PunctuatedSlugFilter punctuated,
      RedisCache redis,
      RedisFills fills,
      LinkLoader postgres,
      Bulkheads bulkheads,
      CacheCounts counts,
      Scheduler scheduler) {
    this.feed = feed;
    this.near = near;
    this.punctuated = punctuated;
    this.redis = redis;
    this.fills = fills;
    this.postgres = postgres;
    this.bulkheads = bulkheads;
    this.counts = counts;
    this.gets =
        new Batcher<>(scheduler.forBatches(), (level, names) -> getOrLock(names, copy -> true));
    this.loads = new Batcher<>(scheduler.forBatches(), this::loadUnlessHeld);
    postgres.whenLost(() -> loads.failAll(Problem.unavailable()));
  }

  /**
   * Empty if there is no such link. Fails as unavailable if no level can tell.
   *
   * @param arrived the request's {@link System#nanoTime}
   */
  public Optional<CachedLink> find(LinkName name, long arrived) {
    return lookUp(name, arrived)
        .flatMap(
            found -> {
              counts.record(found.level(), found.copy());
              return found.copy().content().map(CachedLink.class::cast);
            });
  }

  /** As for a link. Empty if no address has this key. */
  public Optional<CachedKey> find(KeyName name, long arrived) {
    return lookUp(name, arrived)
        .flatMap(found -> found.copy().content())
        .map(CachedKey.class::cast);
  }

  private Optional<Lookup> lookUp(CacheName name, long arrived) {
    feed.requireCurrent(arrived);
    Copy held = near.get(name.key());
    if (held == null) {
      return punctuated.mayExist(name) ? Optional.of(fromStores(name)) : Optional.empty();
    }
    if (held.isDue(arrived) && near.claimReload(name.key(), held)) {
      if (!held.isExpired(arrived) || postgres.isInTrouble()) {
        due.offer(name);
      } else {
        try {
          return Optional.of(fromStores(name));
        } catch (Problem unavailable) {
          // The expired copy is served, since no known change has outdated it.
        }
      }
    }
    return Optional.of(new Lookup(held, Lookup.Level.NEAR));
  }

  /** {@code /PROMO} reaches {@code promo} only while it is known that there is no {@code PROMO}. */
  public void keepMissing(CacheName name) {
    near.keep(name.key());
  }

  private Lookup fromStores(CacheName name) {
    long giveUp = System.nanoTime() + LOCK_WAIT.toNanos();
    while (true) {
      Optional<Lookup> found =
          Batcher.await(
              gets.submit(Lookup.Level.REDIS, name)
                  .thenCompose(answer -> goOn(name, answer, giveUp)));
      if (found.isPresent()) {
        return found.get();
      }
      Bulkheads.Permit permit = bulkheads.reserve(Workload.LOOKUPS, null);
      try (permit) {
        Pause.of(LOCK_RETRY);
      }
    }
  }

  /**
   * Goes from Redis to PostgreSQL without waking the request's thread. Empty while another node's
   * load is worth waiting for.
   */
  private CompletableFuture<Optional<Lookup>> goOn(
      CacheName name, RedisAnswer answer, long giveUp) {
    if (answer instanceof RedisAnswer.Hit(Copy copy)) {
      return completedFuture(Optional.of(new Lookup(copy, Lookup.Level.REDIS)));
    }
    postgres.requireUp();
    if (answer == RedisAnswer.Miss.BUSY && System.nanoTime() - giveUp < 0) {
      return completedFuture(Optional.empty());
    }
    Bulkheads.Permit permit = bulkheads.reserve(Workload.LOOKUPS, null);
    return loads
        .submit(answer == RedisAnswer.Miss.LOCKED ? Lookup.Level.MISS : Lookup.Level.FALLBACK, name)
        .whenComplete((found, failure) -> permit.close())
        .thenApply(found -> Optional.of(found.orElseThrow(Problem::unavailable)));
  }

  /** Keeps the hits in the near cache. */
  private List<RedisAnswer> getOrLock(List<CacheName> names, Predicate<Copy> wanted) {
    List<String> keys = CacheName.keys(names);
    List<RedisAnswer> answers =
        redis.getOrLock(keys, (key, copy) -> wanted.test(copy) && isGood(key, copy));
    for (int i = 0; i < keys.size(); i++) {
      if (answers.get(i) instanceof RedisAnswer.Hit(Copy copy)) {
        near.put(keys.get(i), copy);
      }
    }
    return answers;
  }

  private boolean isGood(String key, Copy copy) {
    KnownChanges known = feed.known();
    return known.includes(copy.position()) && !copy.isOutdatedBy(known, key);
  }

  /** The batch before may have loaded some of them. */
  private List<Optional<Lookup>> loadUnlessHeld(Lookup.Level level, List<CacheName> names) {
    var found = new HashMap<String, Lookup>();
    for (CacheName name : names) {
      Copy held = near.get(name.key());
      if (held != null && !held.isExpired(System.nanoTime())) {
        found.put(name.key(), new Lookup(held, Lookup.Level.NEAR));
      }
    }
    try {
      load(names.stream().filter(name -> !found.containsKey(name.key())).toList())
          .forEach((key, copy) -> found.put(key, new Lookup(copy, level)));
    } finally {
      if (level == Lookup.Level.MISS) {
        for (String key : Set.copyOf(CacheName.keys(names))) {
          Lookup lookup = found.get(key);
          fills.add(key, lookup == null ? null : lookup.copy());
        }
      }
    }
    return names.stream().map(name -> Optional.ofNullable(found.get(name.key()))).toList();
  }

  private Map<String, Copy> load(List<CacheName> names) {
    Map<String, Copy> copies = postgres.load(names);
    copies.forEach(near::put);
    return copies;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMillis(200), "reload-links", this::reloadDue);
  }

  /** Another node may have reloaded a link already, or be doing so. */
  private void reloadDue() {
    var names = new ArrayList<CacheName>();
    while (due.drainTo(names, RELOADS_PER_TRIP) > 0) {
      postgres.requireUp();
      List<RedisAnswer> answers = getOrLock(names, copy -> !copy.isDue(System.nanoTime()));
      load(withAnswer(RedisAnswer.Miss.LOCKED, names, answers)).forEach(fills::add);
      load(withAnswer(RedisAnswer.Miss.DOWN, names, answers));
      names.clear();
    }
  }

  private static List<CacheName> withAnswer(
      RedisAnswer wanted, List<CacheName> names, List<RedisAnswer> answers) {
    return IntStream.range(0, names.size())
        .filter(i -> answers.get(i).equals(wanted))
        .mapToObj(names::get)
        .toList();
  }
}
