package shortlink.cache;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import shortlink.domain.Domains;
import shortlink.link.lookup.LinkLookups;
import shortlink.link.model.CacheName;
import shortlink.link.model.KeyName;
import shortlink.link.model.LinkName;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/**
 * Makes copies of links from PostgreSQL. Every failure is a 503, so that none can pass for a 404.
 */
@Singleton
class LinkLoader {
  private static final Logger LOG = Logger.getLogger(LinkLoader.class.getName());

  private final AtomicBoolean faultLogged = new AtomicBoolean();
  private final LinkLookups lookups;
  private final Database database;
  private final Ttl ttl;
  private final CacheCounts counts;

  @Inject
  LinkLoader(LinkLookups lookups, Database database, Ttl ttl, CacheCounts counts) {
    this.lookups = lookups;
    this.database = database;
    this.ttl = ttl;
    this.counts = counts;
  }

  /**
   * JPA sets itself up on its first read. No visitor should wait for that, and a fault should stop
   * the start.
   */
  void warmUp(@Observes @Priority(20) NodeStarted started, Domains domains) {
    var name = new LinkName(domains.defaultDomain(), new Slug("admin"));
    lookups.find(List.of(name, KeyName.of(name)));
  }

  boolean isInTrouble() {
    return !database.alarms().raised().isEmpty();
  }

  void whenLost(Runnable action) {
    database.whenLost(action);
  }

  void requireUp() {
    if (database.outage().isOn()) {
      throw Problem.unavailable();
    }
  }

  /** By cache key. A slug that a standby lacks is left out, since the primary may have it. */
  Map<String, Copy> load(List<CacheName> wanted) {
    List<CacheName> names = wanted.stream().distinct().toList();
    if (names.isEmpty()) {
      return Map.of();
    }
    requireUp();
    counts.recordDatabaseReads(names.size());
    try {
      boolean wasStandby = database.isStandby();
      var copies = new HashMap<String, Copy>();
      lookups
          .find(names)
          .forEach((key, found) -> copies.put(key, ttl.newCopy(found.content(), found.position())));
      copies.values().removeIf(copy -> !copy.isTaken() && (wasStandby || database.isStandby()));
      return copies;
    } catch (RuntimeException e) {
      if (!isOutage(e) && !faultLogged.getAndSet(true)) {
        LOG.log(Level.SEVERE, "Links cannot be read from PostgreSQL. This is logged once.", e);
      }
      throw Problem.unavailable();
    }
  }

  /**
   * Looks through the causes, since the server and its JPA provider may each have wrapped the
   * failure.
   */
  private static boolean isOutage(Throwable failure) {
    return (failure instanceof Problem problem && problem.isUnavailable())
        || (failure.getCause() != null && isOutage(failure.getCause()));
  }
}
