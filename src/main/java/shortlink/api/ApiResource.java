package shortlink.api;

import jakarta.inject.Inject;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import shortlink.access.Actor;
import shortlink.api.http.Caller;
import shortlink.domain.Domains;
import shortlink.export.Download;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.LinkView;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.Query;
import shortlink.platform.settings.Settings;

/** What every resource needs of the current request, and the answers that several of them give. */
@Produces(MediaType.APPLICATION_JSON)
abstract class ApiResource {
  @Context UriInfo uri;
  @Inject Caller caller;
  @Inject LinkSearch search;
  @Inject Domains domains;
  @Inject Clock clock;
  @Inject Settings settings;

  Actor actor() {
    return caller.actor();
  }

  Query query() {
    return uri.getQueryParameters()::getFirst;
  }

  boolean flag(String name) {
    return query().flag(name);
  }

  int slugLength() {
    return query()
        .number("slugLength", Settings.SHORTEST_SLUG, Settings.LONGEST_SLUG, settings.slugLength);
  }

  /** The link that the path's {@code slug} means, with {@code domain} and {@code deletedId}. */
  LinkName link() {
    String slug = uri.getPathParameters().getFirst("slug");
    return search.name(query().get("domain"), slug, query().get("deletedId"));
  }

  Response.ResponseBuilder answer(Link link) {
    return Response.ok(LinkView.of(link, clock.instant())).tag(String.valueOf(link.version()));
  }

  static Response created(Object entity) {
    return Response.status(Response.Status.CREATED).entity(entity).build();
  }

  /**
   * Its method needs {@code @Produces(WILDCARD)}, since a client may accept only the file's type.
   */
  static Response file(Download download) {
    StreamingOutput body = download.body()::writeTo;
    return Response.ok(body, download.contentType())
        .header("Content-Disposition", download.disposition())
        .build();
  }
}
