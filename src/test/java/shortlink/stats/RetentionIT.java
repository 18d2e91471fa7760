package shortlink.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shortlink.click.ClickKey;
import shortlink.click.ClickPropertiesTest;
import shortlink.click.Dimension;
import shortlink.click.Quarters;
import shortlink.platform.postgres.Database;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

class RetentionIT {
  @Test
  void droppingOldDetailKeepsEveryChartAndSum() {
    Stores stores = Shared.stores().another(10);
    var database = new Database(stores.asSettings());
    database.open();
    Instant now = Instant.parse("2030-03-01T00:00:00Z");
    int today = Quarters.containing(now);
    for (int day = today - 10 * Quarters.PER_DAY; day < today; day += Quarters.PER_DAY) {
      var ofDay = new Counts();
      for (int quarter : List.of(day + 3, day + 90)) {
        Counts counts =
            Counts.of(new ClickKey(1, quarter, ClickPropertiesTest.person("news.example")), 2);
        ofDay.addAll(counts);
        stores.sql(
            "insert into click_period values (1, 1, %d, '%s')".formatted(quarter, counts.encode()));
      }
      stores.sql(
          "insert into click_period values (1, 96, %d, '%s')".formatted(day, ofDay.encode()));
    }
    Range range =
        Range.parse(
            Map.of("from", "2030-02-22", "to", "2030-02-28", "zone", "+05:45", "interval", "hour")
                ::get,
            now);
    Report before =
        database.transaction(sql -> Statistics.ofLink(sql, 1, range, Audience.MEMBER, Map.of()));

    new Retention(database, Clock.fixed(now, ZoneOffset.UTC)).pass(Duration.ofDays(3));

    Report after =
        database.transaction(sql -> Statistics.ofLink(sql, 1, range, Audience.MEMBER, Map.of()));
    database.close();
    assertThat(stores.number("select count(*) from click_period where span = 1")).isEqualTo(6);
    assertThat(after.series()).isEqualTo(before.series());
    assertThat(before.by(Dimension.REFERRERS)).containsExactly(new Report.Item("news.example", 28));
    assertThat(after.by(Dimension.REFERRERS))
        .containsExactly(new Report.Item("news.example", 26), new Report.Item("unknown", 2));
  }
}
