package shortlink.dashboard;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import shortlink.click.Range;
import shortlink.click.Reports;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.export.Download;
import shortlink.export.StatisticsExport;
import shortlink.link.Scope;
import shortlink.platform.UrlEncoded;

/** The Overview as CSV. It is for people, so every cell is guarded for a spreadsheet. */
@WebServlet("/admin/report.csv")
public class ReportCsvServlet extends HttpServlet {
  private final Viewer viewer;
  private final StatisticsExport export;
  private final Domains domains;
  private final Clock clock;

  @Inject
  ReportCsvServlet(Viewer viewer, StatisticsExport export, Domains domains, Clock clock) {
    this.viewer = viewer;
    this.export = export;
    this.domains = domains;
    this.clock = clock;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    UrlEncoded query = viewer.query();
    Download download =
        export.of(
            viewer.actor(),
            Scope.parse(query::get, domains),
            Reports.comparedTags(query.get("compare")),
            Range.parse(
                query.get("from"),
                query.get("to"),
                query.get("zone"),
                query.get("interval"),
                clock.instant()),
            true);
    response.setContentType(Download.CONTENT_TYPE);
    response.setHeader("Content-Disposition", download.disposition());
    download.body().writeTo(response.getOutputStream());
  }
}
