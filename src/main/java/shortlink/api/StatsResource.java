package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import shortlink.click.Range;
import shortlink.click.Report;
import shortlink.click.Statistics;
import shortlink.export.StatisticsExport;
import shortlink.link.LinkSearch;
import shortlink.platform.Flat;

/** {@code /links/{slug}/stats} and {@code stats.csv}: a link's clicks in a range. */
@Path("links")
@Singleton
public class StatsResource {
  public record View(
      Instant from,
      Instant to,
      long clicks,
      long botClicks,
      List<Point> series,
      @Inline Map<String, List<Report.Item>> breakdowns)
      implements Flat {}

  public record Point(OffsetDateTime start, long clicks) {}

  @Inject Caller caller;
  @Inject LinkSearch search;
  @Inject Statistics statistics;
  @Inject StatisticsExport export;
  @Inject Clock clock;

  @GET
  @Path("{slug}/stats")
  @Produces(MediaType.APPLICATION_JSON)
  public View get(@PathParam("slug") String slug, @Context UriInfo uri) {
    Range range = range(uri);
    Report report = statistics.ofLink(caller.actor(), Parameters.link(slug, uri, search), range);
    var breakdowns = new LinkedHashMap<String, List<Report.Item>>();
    report
        .breakdowns()
        .forEach(
            (dimension, items) -> breakdowns.put(dimension.name().toLowerCase(Locale.ROOT), items));
    List<Point> series =
        report.series().stream()
            .map(point -> new Point(point.start().toOffsetDateTime(), point.clicks()))
            .toList();
    return new View(
        range.from(), range.to(), report.clicks(), report.botClicks(), series, breakdowns);
  }

  @GET
  @Path("{slug}/stats.csv")
  public Response csv(@PathParam("slug") String slug, @Context UriInfo uri) {
    Range range = range(uri);
    return ExportResource.csv(
        export.of(
            caller.actor(),
            Parameters.link(slug, uri, search),
            range,
            Parameters.flag(uri, "spreadsheet")));
  }

  private Range range(UriInfo uri) {
    MultivaluedMap<String, String> query = uri.getQueryParameters();
    return Range.parse(
        query.getFirst("from"),
        query.getFirst("to"),
        query.getFirst("zone"),
        query.getFirst("interval"),
        clock.instant());
  }
}
