package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.click.Dimension;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.link.search.Scope;
import shortlink.platform.postgres.Database;
import shortlink.platform.text.Text;
import shortlink.stats.Audience;
import shortlink.stats.Range;
import shortlink.stats.Report;
import shortlink.stats.Reports;
import shortlink.stats.ScopeReport;
import shortlink.stats.Statistics;

/** Statistics as one table, which a spreadsheet can filter by section. */
@Singleton
public class StatisticsExport {
  private static final List<String> OF_A_LINK = List.of("section", "name", "clicks");
  private static final List<String> OF_A_SCOPE = List.of("section", "name", "clicks", "title");

  /** Writes lines of that many cells. */
  private record Table(IOConsumer<String> lines, int columns, boolean spreadsheet) {
    void line(@Nullable Object... given) {
      @Nullable Object[] cells = Arrays.copyOf(given, columns);
      try {
        lines.accept(spreadsheet ? Spreadsheet.fullyGuardedLine(cells) : Spreadsheet.line(cells));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void totals(Report report) {
      line("total", "clicks", report.clicks());
      line("total", "botClicks", report.botClicks());
      line("total", "scans", report.scans());
      line("previous", "clicks", report.previous().clicks());
      line("previous", "botClicks", report.previous().botClicks());
    }

    void tags(Map<String, Report> tags) {
      tags.forEach((tag, ofTag) -> line("tags", tag, ofTag.clicks()));
      tags.forEach((tag, ofTag) -> line("previousTags", tag, ofTag.previous().clicks()));
      tags.forEach((tag, ofTag) -> line("botTags", tag, ofTag.botClicks()));
      tags.forEach((tag, ofTag) -> series("series:" + tag, ofTag));
    }

    void series(String section, Report report) {
      for (Report.Point point : report.series()) {
        line(section, point.start().format(DateTimeFormatter.ISO_OFFSET_DATE_TIME), point.clicks());
      }
    }

    void breakdowns(Report report) {
      for (Dimension dimension : Dimension.values()) {
        for (Report.Item item : report.by(dimension)) {
          line(Text.word(dimension), item.name(), item.clicks());
        }
      }
      report.hours().forEach(hour -> line("hours", hour.name(), hour.clicks()));
    }

    void link(ScopeReport.LinkClicks link) {
      line("links", link.name().shortUrl(), link.clicks(), link.title());
    }
  }

  private final Database database;
  private final Statistics statistics;
  private final Reports reports;
  private final LinkSearch search;

  @Inject
  StatisticsExport(Database database, Statistics statistics, Reports reports, LinkSearch search) {
    this.database = database;
    this.statistics = statistics;
    this.reports = reports;
    this.search = search;
  }

  /** {@code spreadsheet} guards cells as {@link LinkExport.Format#SPREADSHEET_CSV} does. */
  public Download of(Actor actor, LinkName name, Range range, boolean spreadsheet) {
    Link link = search.getEvenIfDeleted(actor, name);
    Report report = statistics.ofLink(link, range, Audience.MEMBER);
    database.write(sql -> Audit.record(sql, actor, "export.started", "statistics"));
    return download(
        "stats-" + name.slug() + ".csv",
        OF_A_LINK,
        text -> {
          var table = new Table(text::write, OF_A_LINK.size(), spreadsheet);
          table.totals(report);
          table.line("total", "importedClicks", link.clicks().imported());
          table.line("total", "allTimeClicks", link.clicks().people());
          table.series("series", report);
          table.breakdowns(report);
        });
  }

  /** The compared tags alone, as their page shows them. */
  public Download ofComparison(Actor actor, Scope scope, List<String> compared, Range range) {
    Map<String, Report> tags = reports.compare(actor, scope, compared, range);
    database.write(sql -> Audit.record(sql, actor, "export.started", "report"));
    return download(
        fileName(range),
        OF_A_SCOPE,
        text -> new Table(text::write, OF_A_SCOPE.size(), true).tags(tags));
  }

  /** A report with every link's clicks, and the series of each compared tag. */
  public Download of(
      Actor actor, Scope scope, List<String> compared, Range range, boolean spreadsheet) {
    Map<String, Report> tags = reports.compare(actor, scope, compared, range);
    database.write(sql -> Audit.record(sql, actor, "export.started", "report"));
    return download(
        fileName(range),
        OF_A_SCOPE,
        text -> {
          // The links wait in a file, so that neither they nor a connection are held for a client.
          try (var spool = new Spool()) {
            var others =
                new Table(line -> spool.append("links", 0, line), OF_A_SCOPE.size(), spreadsheet);
            ScopeReport whole = reports.withEveryLink(actor, scope, range, others::link);
            var table = new Table(text::write, OF_A_SCOPE.size(), spreadsheet);
            table.totals(whole.report());
            table.tags(tags);
            table.series("series", whole.report());
            table.breakdowns(whole.report());
            whole.links().forEach(table::link);
            spool.copy("links", text);
          }
        });
  }

  private static String fileName(Range range) {
    return "report-" + range.starts().getFirst().toLocalDate() + ".csv";
  }

  /** Hands a failure to write on as what it is, so that a client that has gone is not logged. */
  private static Download download(String fileName, List<String> header, IOConsumer<Writer> body) {
    return Download.csv(
        fileName,
        bytes -> {
          try {
            Writer text = Spreadsheet.open(bytes, header);
            body.accept(text);
            text.flush();
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        });
  }
}
