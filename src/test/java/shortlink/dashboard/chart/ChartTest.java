package shortlink.dashboard.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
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
  private static final Instant LATER = START.plusYears(1).toInstant();

  @Test
  void axisIsRoundAndReachesTheHighestPoint() {
    Chart chart = chart(report(0, 0, 1, 3_000, 7_001), LATER);

    assertThat(chart.scale()).containsExactly("8,000", "6,000", "4,000", "2,000", "0");
    assertThat(chart.columns())
        .extracting(column -> column.dots().getFirst().y())
        .containsExactly("100.00%", "99.20%", "62.50%", "12.49%");
  }

  @Test
  void pointsAreNamedInTheirOwnZone() {
    assertThat(chart(report(0, 0), LATER).columns().getFirst().label()).isEqualTo("Tue 1 Jan 2030");
  }

  @Test
  void dayThatIsNotOverIsDrawnApart() {
    Report report = report(0, 4, 4, 4, 1);
    Chart chart = chart(report, START.plusDays(3).toInstant());

    assertThat(chart.unfinished())
        .isEqualTo(new Chart.Unfinished("Unfinished day", "75.00%", "25.00%"));
    assertThat(chart.lines().getFirst().path()).endsWith("L62.50 0.00");
    assertThat(chart.lines().getFirst().tail()).isEqualTo("M62.50 0.00 L87.50 75.00 L100.00 75.00");
    assertThat(chart.columns())
        .extracting(Chart.Column::label)
        .endsWith("Thu 3 Jan 2030", "Fri 4 Jan 2030 (unfinished)");
    assertThat(chart(report, START.plusDays(4).toInstant()).unfinished()).isNull();
    assertThat(chart(report, Instant.EPOCH).columns())
        .allMatch(column -> column.label().endsWith("(unfinished)"));
  }

  @Test
  void hourlyAxisRepeatsNothing() {
    for (int hours = 1; hours <= 400; hours++) {
      var range =
          new Range(
              START.toInstant(),
              START.plusHours(hours).toInstant(),
              START.getZone(),
              Range.Interval.HOUR);
      List<Report.Point> points =
          range.starts().stream().map(start -> new Report.Point(start, 0, 0)).toList();
      var report = new Report(0, 0, report(0).previous(), points, List.of(), Map.of());

      assertThat(
              Chart.of(report, range, LATER).columns().stream()
                  .map(Chart.Column::tick)
                  .filter(tick -> !tick.isEmpty()))
          .as("%d hours", hours)
          .isNotEmpty()
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void lastWeekAndLastMonthAreTheLastThatAreOver() {
    assertThat(ends(Preset.LAST_WEEK, "2025-04-06T23:59"))
        .as("on a Sunday")
        .containsExactly("2025-03-23T23:00:00Z", "2025-03-30T22:00:00Z");
    assertThat(ends(Preset.LAST_WEEK, "2025-04-07T00:00"))
        .containsExactly("2025-03-30T22:00:00Z", "2025-04-06T22:00:00Z");
    assertThat(ends(Preset.LAST_MONTH, "2025-03-31T12:00"))
        .containsExactly("2025-01-31T23:00:00Z", "2025-02-28T23:00:00Z");
    assertThat(ends(Preset.LAST_MONTH, "2025-01-01T00:00"))
        .containsExactly("2024-11-30T23:00:00Z", "2024-12-31T23:00:00Z");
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

  private static List<String> ends(Preset preset, String inVienna) {
    ZonedDateTime now = LocalDateTime.parse(inVienna).atZone(ZoneId.of("Europe/Vienna"));
    return List.of(preset.start(now).toString(), preset.end(now).toString());
  }

  private static Chart chart(Report report, Instant now) {
    Instant end = START.plusDays(report.series().size()).toInstant();
    return Chart.of(
        report, new Range(START.toInstant(), end, START.getZone(), Range.Interval.DAY), now);
  }

  private static Report report(long before, long... clicks) {
    List<Report.Point> points =
        IntStream.range(0, clicks.length)
            .mapToObj(day -> new Report.Point(START.plusDays(day), clicks[day], 0))
            .toList();
    var previous = new Report.Previous(Instant.EPOCH, Instant.EPOCH, before, 0);
    return new Report(Arrays.stream(clicks).sum(), 0, previous, points, List.of(), Map.of());
  }
}
