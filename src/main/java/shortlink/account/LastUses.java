package shortlink.account;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;

/**
 * When each API key and sign-in was last used. Uses gather in memory and a job writes them, so that
 * a request costs no write and still works while the database is read-only.
 */
@Singleton
public class LastUses {
  private final Map<Long, Instant> keys = new ConcurrentHashMap<>();
  private final Map<Long, Instant> signIns = new ConcurrentHashMap<>();
  private final Database database;
  private final Clock clock;

  @Inject
  LastUses(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  void noteKey(long keyId) {
    keys.put(keyId, clock.instant());
  }

  void noteSignIn(long signInId) {
    signIns.put(signInId, clock.instant());
  }

  void watch(@Observes @Priority(10) NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofSeconds(2), "last-uses", this::write);
  }

  private void write() {
    write("api_key", keys);
    write("sign_in", signIns);
  }

  /** One transaction each, since others lock several of these rows in any order. */
  private void write(String table, Map<Long, Instant> uses) {
    uses.forEach(
        (id, at) -> {
          database.update(
              "update " + table + " set last_used_at = greatest(last_used_at, ?) where id = ?",
              at,
              id);
          uses.remove(id, at);
        });
  }
}
