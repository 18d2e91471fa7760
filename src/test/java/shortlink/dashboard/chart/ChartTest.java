package shortlink.dashboard.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.stats.Range;
import shortlink.stats.Report;

class ChartTest {
  private static final ZonedDateTime START =
      ZonedDateTime.parse("2030-01-01T00:00+05:45[Asia/Kathmandu]");

  @Test
  void axisIsRoundAndReachesTheHighestPoint() {
    Chart chart = Chart.of(report(0, 0, 1, 3_000, 7_001), Range.Interval.DAY);

    assertThat(chart.scale()).containsExactly("8,000", "6,000", "4,000", "2,000", "0");
    assertThat(chart.columns())
        .extracting(column -> column.dots().getFirst().y())
        .containsExactly("100.00%", "99.20%", "62.50%", "12.49%");
  }

  @Test
  void pointsAreNamedInTheirOwnZone() {
    assertThat(Chart.of(report(0, 0), Range.Interval.DAY).columns().getFirst().label())
        .isEqualTo("Tue 1 Jan 2030");
  }

  @Test
  void trendSaysHowFarAndWhichWay() {
    assertThat(List.of(report(0, 0), report(0, 5), report(4, 5), report(4, 1), report(1000, 1001)))
        .extracting(report -> Trend.of(report).text())
        .containsExactly("No change", "New", "↑ 25%", "↓ 75%", "↑ <1%");
  }

  @Test
  void targetsThatBeginAlikeShowWhereTheyDiffer() {
    String start = "https://shop.example/offer?utm_source=" + "x".repeat(300) + "&utm_content=";
    List<String> targets =
        List.of(start + "red", start + "blue", "https://shop.example/", "http://shop.example/");

    assertThat(targets.stream().map(target -> TargetNames.among(target, targets)))
        .containsExactly(
            "shop.example/offer?utm_s…&utm_content=red",
            "shop.example/offer?utm_s…&utm_content=blue",
            "shop.example/",
            "http://shop.example/");
  }

  private static Report report(long before, long... clicks) {
    List<Report.Point> points =
        IntStream.range(0, clicks.length)
            .mapToObj(day -> new Report.Point(START.plusDays(day), clicks[day], 0))
            .toList();
    var previous = new Report.Previous(Instant.EPOCH, Instant.EPOCH, before, 0);
    return new Report(Arrays.stream(clicks).sum(), 0, previous, points, Map.of());
  }
}
