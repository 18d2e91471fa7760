package shortlink.account;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;

/**
 * When each API key was last used. Uses gather in memory and a job writes them, so that a request
 * costs no write and still works while the database is read-only.
 */
@Singleton
public class KeyUses {
  private final Map<Long, Instant> unwritten = new ConcurrentHashMap<>();
  private final Database database;
  private final Clock clock;

  @Inject
  KeyUses(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  void note(long keyId) {
    unwritten.put(keyId, clock.instant());
  }

  void watch(@Observes @Priority(10) NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofSeconds(2), "key-uses", this::write);
  }

  private void write() {
    // Nodes lock the rows in one order, so that they cannot deadlock.
    var uses = new TreeMap<>(unwritten);
    if (!uses.isEmpty()) {
      database.write(
          sql ->
              uses.forEach(
                  (id, at) ->
                      sql.update(
                          "update api_key set last_used_at = greatest(last_used_at, ?) where id = ?",
                          at,
                          id)));
      uses.forEach(unwritten::remove);
    }
  }
}
