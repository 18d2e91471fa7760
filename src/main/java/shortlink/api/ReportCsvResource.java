package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import shortlink.api.http.Caller;
import shortlink.api.http.Parameters;
import shortlink.domain.Domains;
import shortlink.export.StatisticsExport;
import shortlink.link.Scope;
import shortlink.stats.Range;

/** {@code /stats.csv}: a report with every link's clicks. */
@Path("stats.csv")
@Singleton
public class ReportCsvResource {
  @Inject Caller caller;
  @Inject StatisticsExport export;
  @Inject Domains domains;
  @Inject Clock clock;

  @GET
  public Response get(@Context UriInfo uri) {
    return ExportResource.csv(
        export.of(
            caller.actor(),
            Scope.parse(uri.getQueryParameters()::getFirst, domains),
            ReportsResource.comparedTags(uri),
            Range.parse(uri.getQueryParameters()::getFirst, clock.instant()),
            Parameters.flag(uri, "spreadsheet")));
  }
}
