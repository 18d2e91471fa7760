package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import shortlink.api.http.Items;
import shortlink.link.Scope;
import shortlink.link.TagEdits;
import shortlink.link.Tags;
import shortlink.platform.json.JsonInput;

/** {@code /tags}: the tags on the caller's links. A tag may contain a slash. */
@Path("tags")
@Singleton
public class TagsResource extends ApiResource {
  public record Renamed(String name, int links) {}

  @Inject Tags tags;
  @Inject TagEdits edits;

  @GET
  public Items<Tags.Counted> list() {
    return new Items<>(tags.counted(actor(), scope()));
  }

  @PATCH
  @Path("{tag: .+}")
  public Renamed rename(@PathParam("tag") String tag, JsonInput body) {
    String name = Tags.check("name", body.only(List.of("name")).requiredString("name"));
    return new Renamed(name, edits.rename(actor(), scope(), tag, name, flag("confirm")));
  }

  @DELETE
  @Path("{tag: .+}")
  public void delete(@PathParam("tag") String tag) {
    edits.delete(actor(), scope(), tag);
  }

  private Scope scope() {
    return Scope.ofTeam(query().get("team"));
  }
}
