package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import shortlink.api.http.Caller;
import shortlink.api.http.Items;
import shortlink.link.Scope;
import shortlink.link.Tags;
import shortlink.platform.JsonInput;

/** {@code /tags}: the tags on the caller's links. A tag may contain a slash. */
@Path("tags")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class TagsResource {
  public record Renamed(String name, int links) {}

  @Inject Caller caller;
  @Inject Tags tags;

  @GET
  public Items<Tags.Counted> list(@Context UriInfo uri) {
    return new Items<>(tags.counted(caller.actor(), scope(uri)));
  }

  @PATCH
  @Path("{tag: .+}")
  public Renamed rename(@PathParam("tag") String tag, @Context UriInfo uri, JsonInput body) {
    String name = Tags.check("name", body.only(List.of("name")).requiredString("name"));
    return new Renamed(name, tags.rename(caller.actor(), scope(uri), tag, name));
  }

  @DELETE
  @Path("{tag: .+}")
  public void delete(@PathParam("tag") String tag, @Context UriInfo uri) {
    tags.delete(caller.actor(), scope(uri), tag);
  }

  private static Scope scope(UriInfo uri) {
    return Scope.ofTeam(uri.getQueryParameters().getFirst("team"));
  }
}
