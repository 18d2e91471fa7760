package shortlink.dashboard;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import shortlink.click.Range;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.export.Download;
import shortlink.export.LinkExport;
import shortlink.export.StatisticsExport;
import shortlink.importing.ImportJobs;
import shortlink.link.LinkFilter;
import shortlink.link.LinkSearch;
import shortlink.platform.UrlEncoded;

/** The dashboard's CSV files: the list of links, a link's statistics, and an import's rows. */
@WebServlet({"/admin/export", "/admin/stats.csv", "/admin/import-report", "/admin/import-rejected"})
public class DownloadServlet extends HttpServlet {
  private final Viewer viewer;
  private final LinkExport links;
  private final StatisticsExport statistics;
  private final ImportJobs jobs;
  private final LinkSearch search;
  private final Domains domains;
  private final Clock clock;

  @Inject
  DownloadServlet(
      Viewer viewer,
      LinkExport links,
      StatisticsExport statistics,
      ImportJobs jobs,
      LinkSearch search,
      Domains domains,
      Clock clock) {
    this.viewer = viewer;
    this.links = links;
    this.statistics = statistics;
    this.jobs = jobs;
    this.search = search;
    this.domains = domains;
    this.clock = clock;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    UrlEncoded query = viewer.query();
    Download download =
        switch (request.getServletPath()) {
          case "/admin/export" ->
              links.of(
                  viewer.actor(),
                  LinkFilter.parse(query::get, domains),
                  query.get("spreadsheet").equals("true"));
          case "/admin/stats.csv" ->
              statistics.of(viewer.actor(), viewer.linkAskedFor(search), range(query));
          case "/admin/import-rejected" ->
              jobs.rejected(jobs.get(viewer.actor(), query.get("job")));
          default -> jobs.report(jobs.get(viewer.actor(), query.get("job")));
        };
    response.setContentType(Download.CONTENT_TYPE);
    response.setHeader("Content-Disposition", download.disposition());
    download.body().writeTo(response.getOutputStream());
  }

  private Range range(UrlEncoded query) {
    return Range.parse(
        query.get("from"),
        query.get("to"),
        query.get("zone"),
        query.get("interval"),
        clock.instant());
  }
}
