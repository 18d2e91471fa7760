package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.domain.Domain;
import shortlink.link.search.Scope;
import shortlink.platform.http.CursorPage;
import shortlink.platform.json.Flat;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;
import shortlink.report.SharedReport;
import shortlink.report.SharedReports;
import shortlink.report.Workspace;
import shortlink.url.Slug;

/** {@code /shared-reports}: secret addresses that show statistics without an account. */
@Path("shared-reports")
@Singleton
public class SharedReportsResource extends ApiResource {
  /** The links that a report covers. */
  public record Subject(
      @Nullable Slug slug,
      @Nullable String domain,
      @Nullable String tag,
      @Nullable String team,
      @Nullable String owner) {}

  public record Terms(
      @Nullable String name,
      @Flat.Inline SharedReport.FixedRange range,
      String zone,
      boolean showTitles,
      @Nullable Instant expiresAt) {}

  /** One of the two is set. */
  public record WorkspaceView(@Nullable String team, @Nullable String user) {
    static WorkspaceView of(Workspace workspace) {
      return workspace.team()
          ? new WorkspaceView(workspace.name(), null)
          : new WorkspaceView(null, workspace.name());
    }
  }

  public record View(
      long id,
      @Inline Subject subject,
      List<WorkspaceView> workspaces,
      @Inline Terms terms,
      Instant createdAt,
      String createdBy)
      implements Flat {
    static View of(SharedReport report, Actor actor) {
      SharedReport.OneLink link = report.link();
      Scope scope = report.scope();
      SharedReport.Terms terms = report.terms();
      Domain domain = link == null ? scope.domain() : link.name().domain();
      return new View(
          report.id(),
          new Subject(
              link == null ? null : link.name().slug(),
              domain == null ? null : domain.host(),
              scope.tag(),
              scope.team(),
              scope.owner()),
          report.workspacesSeenBy(actor).stream().map(WorkspaceView::of).toList(),
          new Terms(
              terms.name(),
              terms.range(),
              terms.zone().getId(),
              terms.showTitles(),
              terms.expiresAt()),
          report.createdAt(),
          report.maker().name());
    }
  }

  public record Issued(@Inline View report, String url) implements Flat {}

  @Inject SharedReports reports;

  @GET
  public CursorPage<View> list(@QueryParam("cursor") @Nullable String cursor) {
    return reports.list(actor(), cursor).map(report -> View.of(report, actor()));
  }

  @POST
  public Response create(JsonInput body) {
    body.only(
        List.of(
            "slug",
            "domain",
            "tag",
            "team",
            "owner",
            "name",
            "from",
            "to",
            "zone",
            "showTitles",
            "expiresAt"));
    String slug = body.filter("slug");
    Scope scope = Scope.parse(body::filter, domains);
    var terms =
        new SharedReport.Terms(
            body.string("name"),
            new SharedReport.FixedRange(null, body.filter("from"), body.filter("to")),
            Text.zone(body.string("zone")),
            body.bool("showTitles", false),
            body.time("expiresAt"));
    if (slug == null && scope.equals(Scope.ALL)) {
      throw Problem.invalid("tag", "Name what to share: a slug, tag, team, owner or domain.");
    }
    if (slug != null && (scope.tag() != null || scope.team() != null || scope.owner() != null)) {
      throw Problem.invalid("slug", "Share either one link, or links by tag, team and owner.");
    }
    SharedReports.Issued issued =
        slug == null
            ? reports.share(actor(), scope, any -> true, terms)
            : reports.shareLink(actor(), search.name(body.string("domain"), slug), terms);
    return created(new Issued(View.of(issued.report(), actor()), issued.url()));
  }

  @DELETE
  @Path("{id: \\d{1,18}}")
  public void revoke(@PathParam("id") long id) {
    reports.revoke(actor(), id);
  }
}
