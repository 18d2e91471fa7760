package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.Writer;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import shortlink.access.Actor;
import shortlink.click.ClickDetails.Dimension;
import shortlink.click.Range;
import shortlink.click.Report;
import shortlink.click.Statistics;
import shortlink.link.LinkName;
import shortlink.link.LinkSearch;

/** A link's statistics as one table, which a spreadsheet can filter by section. */
@Singleton
public class StatisticsExport {
  private static final List<String> HEADER = List.of("section", "name", "clicks");

  private final Statistics statistics;
  private final LinkSearch search;

  @Inject
  StatisticsExport(Statistics statistics, LinkSearch search) {
    this.statistics = statistics;
    this.search = search;
  }

  public Download of(Actor actor, LinkName name, Range range) {
    return of(actor, name, range, false);
  }

  /** {@code spreadsheet} is as in {@link LinkExport#of}. */
  public Download of(Actor actor, LinkName name, Range range, boolean spreadsheet) {
    Report report = statistics.ofLink(actor, name, range);
    long imported = search.getEvenIfDeleted(actor, name).clicks().imported();
    return new Download(
        "stats-" + name.slug() + ".csv",
        bytes -> write(report, imported, spreadsheet, Spreadsheet.open(bytes, HEADER)));
  }

  private static void write(Report report, long imported, boolean spreadsheet, Writer text)
      throws IOException {
    text.write(Spreadsheet.line("total", "clicks", report.clicks()));
    text.write(Spreadsheet.line("total", "botClicks", report.botClicks()));
    text.write(Spreadsheet.line("total", "importedClicks", imported));
    for (Report.Point point : report.series()) {
      text.write(
          Spreadsheet.line(
              "series",
              point.start().format(DateTimeFormatter.ISO_OFFSET_DATE_TIME),
              point.clicks()));
    }
    for (Dimension dimension : Dimension.values()) {
      for (Report.Item item : report.by(dimension)) {
        Object[] cells = {dimension.name().toLowerCase(Locale.ROOT), item.name(), item.clicks()};
        text.write(spreadsheet ? Spreadsheet.fullyGuardedLine(cells) : Spreadsheet.line(cells));
      }
    }
    text.flush();
  }
}
