package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import shortlink.export.AuditExport;
import shortlink.export.LinkExport;
import shortlink.export.StaticExport;
import shortlink.export.StatisticsExport;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.Scope;
import shortlink.print.CodeArchive;
import shortlink.print.PrintPacks;
import shortlink.qr.QrOptions;
import shortlink.stats.Range;
import shortlink.stats.Reports;

/** The files that take the same parameters as a list, a report or the audit log. */
@Path("/")
@Produces(MediaType.WILDCARD)
@Singleton
public class DownloadsResource extends ApiResource {
  @Inject LinkExport links;
  @Inject StaticExport staticSite;
  @Inject StatisticsExport statistics;
  @Inject AuditExport audit;
  @Inject PrintPacks packs;

  @GET
  @Path("export")
  public Response links() {
    return file(
        links.of(actor(), LinkFilter.parse(query(), domains), LinkExport.Format.parse(query())));
  }

  @GET
  @Path("export/static")
  public Response staticSite() {
    return file(staticSite.of(actor(), LinkFilter.parse(query(), domains)));
  }

  @GET
  @Path("qr.zip")
  public Response codes() {
    return file(
        CodeArchive.of(
            packs.start(
                actor(),
                LinkFilter.parse(query(), domains),
                flag("aliases"),
                QrOptions.parse(query()))));
  }

  @GET
  @Path("stats.csv")
  public Response report() {
    Scope scope = Scope.parse(query(), domains);
    Range range = Range.parse(query(), clock.instant());
    return file(
        statistics.of(
            actor(),
            scope,
            Reports.comparedTags(query().get("compare")),
            range,
            flag("spreadsheet")));
  }

  @GET
  @Path("audit.csv")
  public Response audit() {
    return file(audit.of(actor(), AuditResource.filter(query())));
  }
}
