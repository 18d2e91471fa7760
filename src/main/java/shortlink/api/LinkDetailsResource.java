package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.export.StatisticsExport;
import shortlink.link.History;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.http.CursorPage;
import shortlink.platform.json.Flat;
import shortlink.qr.QrImage;
import shortlink.qr.QrOptions;
import shortlink.stats.Audience;
import shortlink.stats.Range;
import shortlink.stats.Statistics;

/** What can be read of a link besides its fields: its history, its statistics and its QR code. */
@Path("links")
@Singleton
public class LinkDetailsResource extends ApiResource {
  @Inject History history;
  @Inject Statistics statistics;
  @Inject StatisticsExport export;

  public record VersionView(
      int version,
      String action,
      @Nullable String changedBy,
      Instant changedAt,
      @Flat.Inline JsonObject fields)
      implements Flat {
    static VersionView of(History.Version v) {
      return new VersionView(v.version(), v.action(), v.changedBy(), v.changedAt(), v.fields());
    }
  }

  @GET
  @Path("{slug}/history")
  public CursorPage<VersionView> history() {
    int before = query().number("cursor", 1, Integer.MAX_VALUE, Integer.MAX_VALUE);
    List<History.Version> versions = history.of(actor(), link(), before);
    boolean more = !versions.isEmpty() && !History.isFirst(versions.getLast().action());
    String next = more ? String.valueOf(versions.getLast().version()) : null;
    return new CursorPage<>(versions, next).map(VersionView::of);
  }

  @GET
  @Path("{slug}/stats")
  public StatsView stats() {
    Range range = Range.parse(query(), clock.instant());
    Link link = search.getEvenIfDeleted(actor(), link());
    return StatsView.ofLink(link, statistics.ofLink(link, range, Audience.MEMBER), range);
  }

  @GET
  @Path("{slug}/stats.csv")
  @Produces(MediaType.WILDCARD)
  public Response statsAsCsv() {
    Range range = Range.parse(query(), clock.instant());
    return file(export.of(actor(), link(), range, flag("spreadsheet")));
  }

  @GET
  @Path("{slug}/qr")
  @Produces(MediaType.WILDCARD)
  public Response qr() {
    LinkName asked = link();
    var image = new QrImage(search.get(actor(), asked).addressAt(asked), QrOptions.parse(query()));
    return Response.ok(image.bytes(), image.mediaType()).build();
  }
}
