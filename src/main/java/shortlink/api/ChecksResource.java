package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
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
import shortlink.link.LinkSearch;
import shortlink.link.model.Link;
import shortlink.link.model.LinkView;
import shortlink.watch.TargetChecks;

/** {@code /links/{slug}/check}: checking a link's targets on demand. */
@Path("links/{slug}/check")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class ChecksResource {
  @Inject Caller caller;
  @Inject LinkSearch search;
  @Inject TargetChecks checks;
  @Inject Clock clock;

  @POST
  public Response check(@PathParam("slug") String slug, @Context UriInfo uri) {
    Link link = checks.checkNow(caller.actor(), Parameters.link(slug, uri, search));
    return Response.ok(LinkView.of(link, clock.instant()))
        .tag(String.valueOf(link.version()))
        .build();
  }
}
