package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.TeamRole;
import shortlink.api.http.Caller;
import shortlink.api.http.Parameters;
import shortlink.domain.Domains;
import shortlink.link.History;
import shortlink.link.LinkEdit;
import shortlink.link.LinkFilter;
import shortlink.link.LinkSearch;
import shortlink.link.Links;
import shortlink.link.NewLink;
import shortlink.link.Takedowns;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.LinkView;
import shortlink.platform.CursorPage;
import shortlink.platform.Flat;
import shortlink.platform.JsonInput;
import shortlink.platform.Problem;
import shortlink.url.Slug;
import shortlink.watch.Titles;

/** {@code /links}: creating, listing, reading, editing and deleting links, and their history. */
@Path("links")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class LinksResource {
  private static final List<String> CREATE_FIELDS =
      Stream.concat(Stream.of("slug", "domain"), LinkEdit.FIELDS.stream()).toList();

  /** {@code count} holds the total if that was asked for. */
  public record LinkPage(@Inline CursorPage<LinkView> page, @Inline Map<String, Long> count)
      implements Flat {}

  public record VersionView(
      int version,
      String action,
      @Nullable String changedBy,
      Instant changedAt,
      @Inline JsonObject fields)
      implements Flat {}

  @Inject Caller caller;
  @Inject Links links;
  @Inject LinkSearch search;
  @Inject History history;
  @Inject Takedowns takedowns;
  @Inject Titles titles;
  @Inject Domains domains;
  @Inject Clock clock;

  @POST
  public Response create(
      @QueryParam("domain") @Nullable String domain, @Context UriInfo uri, JsonInput body) {
    if (caller.isAnonymous()) {
      return createForPublic(domain, body);
    }
    boolean fetchTitle = Parameters.flag(uri, "fetchTitle");
    if (fetchTitle) {
      titles.requireAllowed();
    }
    Link link = links.create(caller.actor(), newLink(body, domain, domains));
    if (fetchTitle) {
      titles.request(caller.actor(), link, true);
    }
    return created(link);
  }

  /** {@code domain} is the query's, for a body that names none. */
  static NewLink newLink(JsonInput body, @Nullable String domain, Domains domains) {
    String slug = body.only(CREATE_FIELDS).string("slug");
    String inBody = body.string("domain");
    return new NewLink(
        domains.named(inBody == null || inBody.isBlank() ? domain : inBody),
        slug == null ? null : Slug.chosen(slug),
        LinkEdit.fromJson(body));
  }

  @GET
  public LinkPage list(
      @Context UriInfo uri,
      @QueryParam("cursor") @Nullable String cursor,
      @QueryParam("limit") @Nullable String limit) {
    LinkFilter filter = Parameters.filter(uri, domains);
    CursorPage<Link> page =
        search.search(
            caller.actor(), filter, cursor, Parameters.number("limit", limit, 1, 1_000, 50));
    return new LinkPage(
        page.map(this::json),
        Parameters.flag(uri, "count")
            ? Map.of("total", search.count(caller.actor(), TeamRole.VIEWER, filter, Long.MAX_VALUE))
            : Map.of());
  }

  @GET
  @Path("{slug}")
  public Response get(@PathParam("slug") String slug, @Context UriInfo uri) {
    return answer(search.get(caller.actor(), Parameters.link(slug, uri, search))).build();
  }

  @PATCH
  @Path("{slug}")
  public Response edit(
      @PathParam("slug") String slug,
      @Context UriInfo uri,
      @HeaderParam("If-Match") @Nullable String ifMatch,
      JsonInput body) {

    LinkEdit edit = LinkEdit.fromJson(body.only(LinkEdit.FIELDS));
    LinkName name = Parameters.link(slug, uri, search);
    return answer(links.update(caller.actor(), name, edit, Parameters.expectedVersion(ifMatch)))
        .build();
  }

  @DELETE
  @Path("{slug}")
  public void delete(
      @PathParam("slug") String slug,
      @Context UriInfo uri,
      @HeaderParam("If-Match") @Nullable String ifMatch) {
    links.delete(
        caller.actor(), Parameters.link(slug, uri, search), Parameters.expectedVersion(ifMatch));
  }

  @GET
  @Path("{slug}/history")
  public CursorPage<VersionView> history(
      @PathParam("slug") String slug,
      @Context UriInfo uri,
      @QueryParam("cursor") @Nullable String cursor) {
    int before = Parameters.number("cursor", cursor, 1, Integer.MAX_VALUE, Integer.MAX_VALUE);
    List<History.Version> versions =
        history.of(caller.actor(), Parameters.link(slug, uri, search), before);
    boolean more = !versions.isEmpty() && !History.isFirst(versions.getLast().action());
    return new CursorPage<>(
        versions.stream()
            .map(
                v ->
                    new VersionView(
                        v.version(), v.action(), v.changedBy(), v.changedAt(), v.fields()))
            .toList(),
        more ? String.valueOf(versions.getLast().version()) : null);
  }

  @POST
  @Path("{slug}/history/{version: \\d{1,9}}/restore")
  public Response restore(
      @PathParam("slug") String slug,
      @PathParam("version") int version,
      @Context UriInfo uri,
      @HeaderParam("If-Match") @Nullable String ifMatch) {
    LinkName name = Parameters.link(slug, uri, search);
    return answer(links.restore(caller.actor(), name, version, Parameters.expectedVersion(ifMatch)))
        .build();
  }

  @PUT
  @Path("{slug}/ban")
  public Response ban(@PathParam("slug") String slug, @Context UriInfo uri, JsonInput body) {
    caller.actor().requireAdmin();
    return answer(
            takedowns.ban(
                caller.actor(),
                Parameters.link(slug, uri, search),
                body.only(List.of("reason")).requiredString("reason")))
        .build();
  }

  @DELETE
  @Path("{slug}/ban")
  public void liftBan(@PathParam("slug") String slug, @Context UriInfo uri) {
    takedowns.liftBan(caller.actor(), Parameters.link(slug, uri, search));
  }

  @POST
  @Path("{slug}/erase")
  public void erase(@PathParam("slug") String slug, @Context UriInfo uri) {
    takedowns.erase(caller.actor(), Parameters.link(slug, uri, search));
  }

  private Response createForPublic(@Nullable String domain, JsonInput body) {
    if (domain != null) {
      throw Problem.invalid("domain", "Choosing a domain needs an API key.");
    }
    String target = body.only(List.of("targetUrl")).requiredString("targetUrl");
    return created(links.createForPublic(domains.defaultDomain(), target));
  }

  private Response created(Link link) {
    LinkName name = link.name();
    String query = name.domain().isDefault() ? "" : "?domain=" + name.domain().host();
    String location =
        domains.defaultDomain().baseUrl() + "/api/v1/links/" + name.slug().inApiPath() + query;
    return answer(link).status(Response.Status.CREATED).header("Location", location).build();
  }

  private Response.ResponseBuilder answer(Link link) {
    return Response.ok(json(link)).tag(String.valueOf(link.version()));
  }

  private LinkView json(Link link) {
    return LinkView.of(link, clock.instant());
  }
}
