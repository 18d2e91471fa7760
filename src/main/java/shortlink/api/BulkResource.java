package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.bind.annotation.JsonbNillable;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shortlink.api.http.Items;
import shortlink.api.http.JsonBodies;
import shortlink.job.StartedJob;
import shortlink.link.Creation;
import shortlink.link.LinkEdit;
import shortlink.link.Links;
import shortlink.link.NewLink;
import shortlink.link.bulk.BulkAction;
import shortlink.link.bulk.BulkChanges;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.BulkJobs;
import shortlink.link.bulk.MovedUrl;
import shortlink.link.model.LinkView;
import shortlink.link.search.LinkFilter;
import shortlink.platform.json.Flat;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetMove;

/** {@code /bulk}: many links in one call, which spends one token of the rate limit. */
@Path("bulk")
@Singleton
public class BulkResource extends ApiResource {
  private static final int MAX_ITEMS = 1_000;
  private static final int MAX_BYTES = 1024 * 1024;
  private static final int MAX_VALUES = 50 * MAX_ITEMS;

  /** Hashing one takes a fifth of a second. */
  private static final int MAX_PASSWORDS = 20;

  /** What came of one item: a link or a problem. */
  @JsonbNillable(false)
  public record Result(int status, @Nullable LinkView link, Problem.@Nullable Body problem) {
    static Result of(Problem refusal) {
      return new Result(refusal.status(), null, refusal.body());
    }
  }

  /** The dry run of an edit that moves targets. */
  public record MoveDryRun(@Flat.Inline BulkJob job, List<MovedUrl> sample) implements Flat {}

  @Inject Links links;
  @Inject BulkChanges changes;
  @Inject BulkJobs jobs;

  @POST
  @Path("create")
  public Items<Result> create(@QueryParam("domain") @Nullable String domain, InputStream body)
      throws IOException {
    List<Supplier<JsonInput>> items =
        JsonBodies.read(body, MAX_BYTES, MAX_VALUES)
            .only(List.of("items"))
            .separateObjects("items");
    if (items.isEmpty() || items.size() > MAX_ITEMS) {
      throw Problem.invalid("items", "Give 1 to " + MAX_ITEMS + " links.");
    }
    var results = new TreeMap<Integer, Result>();
    var requests = new TreeMap<Integer, NewLink>();
    int slugLength = slugLength();
    int passwords = 0;
    for (int i = 0; i < items.size(); i++) {
      try {
        JsonInput item = items.get(i).get();
        if (item.string("password") != null && ++passwords > MAX_PASSWORDS) {
          throw Problem.invalid(
              "password",
              "One call may set " + MAX_PASSWORDS + " passwords. Send this link in another.");
        }
        requests.put(i, LinksResource.newLink(item, domain, domains).withSlugLength(slugLength));
      } catch (Problem refusal) {
        results.put(i, Result.of(refusal));
      }
    }
    Iterator<Creation> made = links.createAll(actor(), List.copyOf(requests.values())).iterator();
    requests.keySet().forEach(index -> results.put(index, result(made.next())));
    return new Items<>(List.copyOf(results.values()));
  }

  @POST
  @Path("edit")
  public Response edit(JsonInput body) {
    body.only(List.of("set", "addTags", "removeTags", "moveTargets"));
    LinkEdit edit =
        LinkEdit.fromJson(
            body.object("set")
                .only(
                    LinkEdit.FIELDS.stream().filter(name -> !name.equals("externalId")).toList()));
    if (!body.strings("addTags").isEmpty() || !body.strings("removeTags").isEmpty()) {
      edit.addAndRemoveTags(body.strings("addTags"), body.strings("removeTags"));
    }
    if (body.has("moveTargets")) {
      JsonInput move = body.object("moveTargets").only(List.of("from", "to"));
      edit.moveTargets(
          TargetMove.parse("moveTargets.", move.requiredString("from"), move.requiredString("to")));
    }
    if (edit.fieldNames().isEmpty()) {
      throw Problem.invalid(
          "set", "Give something to change in set, addTags, removeTags or moveTargets.");
    }
    return start(BulkAction.edit(edit));
  }

  @POST
  @Path("delete")
  public Response delete() {
    return start(BulkAction.DELETE);
  }

  @GET
  @Path("jobs/{id}")
  public BulkJob get(@PathParam("id") String id) {
    return jobs.get(actor(), id);
  }

  @POST
  @Path("jobs/{id}/undo")
  public Response undo(@PathParam("id") String id) {
    boolean wait = flag("wait");
    return answer(changes.undo(actor(), id), wait);
  }

  private Response start(BulkAction action) {
    LinkFilter filter = LinkFilter.parse(query(), domains);
    if (filter.names().isEmpty() && !action.onlyMoves()) {
      throw new Problem(
          400,
          "bad-request",
          "Give at least one filter, such as tag=spring. A bulk change never applies to everything by default.");
    }
    boolean wait = flag("wait");
    if (flag("dryRun")) {
      BulkJob counted = changes.dryRun(actor(), filter, action);
      return Response.ok(
              action.moves()
                  ? new MoveDryRun(counted, changes.sample(actor(), filter, action))
                  : counted)
          .build();
    }
    return answer(changes.start(actor(), filter, action), wait);
  }

  private Response answer(StartedJob started, boolean wait) {
    if (wait) {
      started.await();
    }
    return Response.status(wait ? Response.Status.OK : Response.Status.ACCEPTED)
        .entity(get(started.id().toString()))
        .header("Location", settings.baseUrl + "/api/v1/bulk/jobs/" + started.id())
        .build();
  }

  private Result result(Creation creation) {
    try {
      return new Result(201, LinkView.of(creation.orThrow(), clock.instant()), null);
    } catch (Problem refusal) {
      return Result.of(refusal);
    }
  }
}
