package shortlink.dashboard;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import shortlink.audit.AuditLog;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.export.AuditExport;
import shortlink.export.Download;
import shortlink.export.LinkExport;
import shortlink.export.StaticExport;
import shortlink.export.StatisticsExport;
import shortlink.importing.ImportJobs;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.link.search.Scope;
import shortlink.platform.http.UrlEncoded;
import shortlink.stats.Range;
import shortlink.stats.Reports;

/** The dashboard's exports: the list of links, statistics, the audit log, and an import's rows. */
@WebServlet({
  "/admin/export",
  "/admin/export-static",
  "/admin/stats.csv",
  "/admin/report.csv",
  "/admin/audit.csv",
  "/admin/import-report",
  "/admin/import-rejected"
})
public class DownloadServlet extends HttpServlet {
  private final Viewer viewer;
  private final LinkExport links;
  private final StaticExport staticSite;
  private final StatisticsExport statistics;
  private final AuditExport audit;
  private final ImportJobs jobs;
  private final LinkSearch search;
  private final Domains domains;
  private final Clock clock;

  @Inject
  DownloadServlet(
      Viewer viewer,
      LinkExport links,
      StaticExport staticSite,
      StatisticsExport statistics,
      AuditExport audit,
      ImportJobs jobs,
      LinkSearch search,
      Domains domains,
      Clock clock) {
    this.viewer = viewer;
    this.links = links;
    this.staticSite = staticSite;
    this.statistics = statistics;
    this.audit = audit;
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
                  viewer.actor(), LinkFilter.parse(query, domains), LinkExport.Format.parse(query));
          case "/admin/export-static" ->
              staticSite.of(viewer.actor(), LinkFilter.parse(query, domains));
          case "/admin/stats.csv" ->
              statistics.of(
                  viewer.actor(),
                  viewer.linkAskedFor(search),
                  Range.parse(query, clock.instant()),
                  true);
          case "/admin/report.csv" -> report(query);
          case "/admin/audit.csv" ->
              audit.of(viewer.actor(), new AuditLog.Filter(query, viewer.zone()));
          case "/admin/import-rejected" ->
              jobs.rejectedForSpreadsheet(jobs.get(viewer.actor(), query.get("job")));
          default -> jobs.report(jobs.get(viewer.actor(), query.get("job")));
        };
    response.setContentType(download.contentType());
    response.setHeader("Content-Disposition", download.disposition());
    download.body().writeTo(response.getOutputStream());
  }

  private Download report(UrlEncoded query) {
    Scope scope = Scope.parse(query, domains);
    Range range = Range.parse(query, clock.instant());
    List<String> compared = Reports.comparedTags(query.get("compare"));
    return compared.isEmpty()
        ? statistics.of(viewer.actor(), scope, compared, range, true)
        : statistics.ofComparison(viewer.actor(), scope, compared, range);
  }
}
