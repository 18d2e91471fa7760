package shortlink.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import shortlink.click.ClickKey;
import shortlink.click.ClickPropertiesTest;
import shortlink.click.Dimension;
import shortlink.click.Quarters;

class TotalsTest {
  @Property(seed = "2", tries = 200)
  void everyBreakdownAddsUpAfterStorageAndTrimming(
      @ForAll List<@IntRange(max = 40) Integer> referrers,
      @ForAll @IntRange(min = 1, max = 9) int keep) {
    var counts = new Counts();
    referrers.forEach(
        n ->
            counts.addAll(
                Counts.of(new ClickKey(1, n, ClickPropertiesTest.person("site" + n)), n + 1L)));
    counts.keepLargest(Dimension.REFERRERS, keep);
    Counts stored = Counts.decode(counts.encode());

    assertThat(stored.by(Dimension.REFERRERS)).hasSizeLessThanOrEqualTo(keep + 1);
    for (Dimension dimension : Dimension.values()) {
      assertThat(stored.by(dimension).stream().mapToLong(Report.Item::clicks).sum())
          .isEqualTo(referrers.stream().mapToLong(n -> n + 1L).sum());
    }
  }

  @Test
  void periodBeforeIsTheSameStretchWholeDaysEarlier() {
    assertThat(before("2025-03-31", "2025-04-06"))
        .as("a week with an hour less")
        .containsExactly("2025-03-23T23:00:00Z", "2025-03-30T22:00:00Z");
    assertThat(before("2025-06-09", "2025-06-15T10:00:00Z"))
        .containsExactly("2025-06-01T22:00:00Z", "2025-06-08T10:00:00Z");
    assertThat(before("2025-06-09T08:00:00Z", "2025-06-09T09:30:00Z"))
        .containsExactly("2025-06-09T06:00:00Z", "2025-06-09T07:30:00Z");
  }

  private static List<String> before(String from, String to) {
    Span span =
        Range.parse(Map.of("from", from, "to", to, "zone", "Europe/Vienna")::get, Instant.EPOCH)
            .previous();
    return List.of(Quarters.start(span.first()).toString(), Quarters.start(span.last()).toString());
  }
}
