package shortlink.platform.jobs;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.PostgresProbe;
import shortlink.platform.redis.Redis;

/** Schedules the checks that find a store down or in trouble. */
@Singleton
class StoreProbes {
  void schedule(
      @Observes @Priority(0) NodeStarted started,
      Scheduler scheduler,
      Database database,
      PostgresProbe postgres,
      Redis redis) {
    redis.open(database.one("select id from installation", row -> row.getString(1)).orElseThrow());
    scheduler.every(Duration.ofMillis(200), "redis-probe", redis::probe);
    scheduler.every(Duration.ofSeconds(1), "redis-trial", redis::tryCommands);
    scheduler.every(PostgresProbe.CHECK_EVERY, "postgres-room", postgres::checkRoom);
  }
}
