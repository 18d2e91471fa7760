package shortlink.ops;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import shortlink.feed.ChangeFeed;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.redis.Redis;

/** All that is wrong with this node now. Asking costs no call to either store. */
@Singleton
public class Health {
  private final Database database;
  private final Redis redis;
  private final ChangeFeed feed;
  private final Scheduler scheduler;

  @Inject
  Health(Database database, Redis redis, ChangeFeed feed, Scheduler scheduler) {
    this.database = database;
    this.redis = redis;
    this.feed = feed;
    this.scheduler = scheduler;
  }

  public List<Alarm> alarms() {
    return Stream.of(
            database.alarms().raised(), List.of(feed.cutOff()), redis.raised(), scheduler.raised())
        .flatMap(List::stream)
        .filter(Alarm::isOn)
        .toList();
  }

  boolean refusesVisits() {
    return feed.refusesVisits();
  }

  public List<String> degraded() {
    return namesOf(alarms());
  }

  static List<String> namesOf(List<Alarm> alarms) {
    return alarms.stream().map(alarm -> alarm.kind().toString()).distinct().toList();
  }
}
