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
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.TagEdits;
import shortlink.link.model.TagNames;
import shortlink.link.search.Scope;
import shortlink.link.search.Tags;
import shortlink.platform.json.JsonInput;

/** {@code /tags}: the tags on the caller's links. A tag may contain a slash. */
@Path("tags")
@Singleton
public class TagsResource extends ApiResource {
  /** {@code refusals} are the first of the links that keep the old tag. */
  public record Renamed(String name, long links, List<BulkJob.Refusal> refusals) {}

  @Inject Tags tags;
  @Inject TagEdits edits;

  @GET
  public Items<Tags.Counted> list() {
    return new Items<>(tags.counted(actor(), scope()));
  }

  @PATCH
  @Path("{tag: .+}")
  public Renamed rename(@PathParam("tag") String tag, JsonInput body) {
    String name = TagNames.check("name", body.only(List.of("name")).requiredString("name"));
    BulkJob.Progress done =
        edits
            .rename(
                actor(),
                scope(),
                tag,
                name,
                flag("confirm") ? TagEdits.Consent.ANYTHING : TagEdits.Consent.MERGE)
            .progress();
    return new Renamed(name, done.changed(), done.refusals());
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
