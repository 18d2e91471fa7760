package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import shortlink.api.http.Caller;
import shortlink.api.http.Parameters;
import shortlink.export.StatisticsExport;
import shortlink.link.LinkSearch;
import shortlink.stats.Range;
import shortlink.stats.Statistics;

/** {@code /links/{slug}/stats} and {@code stats.csv}: a link's clicks in a range. */
@Path("links")
@Singleton
public class StatsResource {

  @Inject Caller caller;
  @Inject LinkSearch search;
  @Inject Statistics statistics;
  @Inject StatisticsExport export;
  @Inject Clock clock;

  @GET
  @Path("{slug}/stats")
  @Produces(MediaType.APPLICATION_JSON)
  public StatsView get(@PathParam("slug") String slug, @Context UriInfo uri) {
    Range range = Range.parse(uri.getQueryParameters()::getFirst, clock.instant());
    return StatsView.of(
        statistics.ofLink(caller.actor(), Parameters.link(slug, uri, search), range), range);
  }

  @GET
  @Path("{slug}/stats.csv")
  public Response csv(@PathParam("slug") String slug, @Context UriInfo uri) {
    Range range = Range.parse(uri.getQueryParameters()::getFirst, clock.instant());
    return ExportResource.csv(
        export.of(
            caller.actor(),
            Parameters.link(slug, uri, search),
            range,
            Parameters.flag(uri, "spreadsheet")));
  }
}
