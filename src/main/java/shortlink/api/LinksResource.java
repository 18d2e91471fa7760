package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.TeamRole;
import shortlink.domain.Domains;
import shortlink.link.LinkEdit;
import shortlink.link.Links;
import shortlink.link.NewLink;
import shortlink.link.Takedowns;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.LinkView;
import shortlink.link.search.LinkFilter;
import shortlink.platform.http.CursorPage;
import shortlink.platform.json.Flat;
import shortlink.platform.json.JsonInput;
import shortlink.platform.json.Records;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;
import shortlink.watch.TargetChecks;
import shortlink.watch.Titles;

/** {@code /links}: finding links, and every change to a single one. */
@Path("links")
@Singleton
public class LinksResource extends ApiResource {
  private static final List<String> CREATE_FIELDS =
      Stream.concat(Stream.of("slug", "domain"), LinkEdit.FIELDS.stream()).toList();

  /** With the read-only ones, so that a link can be sent back as it was read. */
  private static final List<String> PUT_FIELDS =
      Stream.of(
              LinkEdit.FIELDS,
              List.of("hasPassword", "deletedId"),
              Records.types(LinkView.Address.class).keySet(),
              Records.types(LinkView.StateAndCounts.class).keySet(),
              Records.types(LinkView.Moderation.class).keySet())
          .flatMap(Collection::stream)
          .distinct()
          .toList();

  /** {@code count} holds the total if that was asked for. */
  public record LinkPage(@Inline CursorPage<LinkView> page, @Inline Map<String, Long> count)
      implements Flat {}

  @Inject Links links;
  @Inject TargetChecks checks;
  @Inject Takedowns takedowns;
  @Inject Titles titles;

  @POST
  public Response create(@QueryParam("domain") @Nullable String domain, JsonInput body) {
    if (caller.isAnonymous()) {
      return createForPublic(domain, body);
    }
    boolean fetchTitle = flag("fetchTitle");
    if (fetchTitle) {
      titles.requireAllowed();
    }
    Link link = links.create(actor(), newLink(body, domain, domains).withSlugLength(slugLength()));
    if (fetchTitle) {
      titles.request(actor(), link, true);
    }
    return withLocation(link);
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
  public LinkPage list(@QueryParam("cursor") @Nullable String cursor) {
    LinkFilter filter = LinkFilter.parse(query(), domains);
    CursorPage<Link> page =
        search.search(actor(), filter, cursor, query().number("limit", 1, 1_000, 50));
    return new LinkPage(
        page.map(this::json),
        flag("count")
            ? Map.of("total", search.count(actor(), TeamRole.VIEWER, filter, Long.MAX_VALUE))
            : Map.of());
  }

  @GET
  @Path("{slug}")
  public Response get() {
    return answer(search.get(actor(), link())).build();
  }

  @PATCH
  @Path("{slug}")
  public Response edit(@HeaderParam("If-Match") @Nullable String ifMatch, JsonInput body) {
    LinkEdit edit = LinkEdit.fromJson(body.only(LinkEdit.FIELDS));
    return answer(links.update(actor(), link(), edit, expectedVersion(ifMatch))).build();
  }

  @PUT
  @Path("{slug}")
  public Response put(
      @PathParam("slug") String slug,
      @HeaderParam("If-Match") @Nullable String ifMatch,
      JsonInput body) {
    LinkEdit edit = LinkEdit.replacing(body.only(PUT_FIELDS));
    String domain = query().get("domain");
    var name =
        new LinkName(
            domains.named(domain != null ? domain : body.string("domain")), Slug.chosen(slug));
    Links.Put put = links.put(actor(), name, edit, expectedVersion(ifMatch));
    return put.created() ? withLocation(put.link()) : answer(put.link()).build();
  }

  @DELETE
  @Path("{slug}")
  public void delete(@HeaderParam("If-Match") @Nullable String ifMatch) {
    links.delete(actor(), link(), expectedVersion(ifMatch));
  }

  @POST
  @Path("{slug}/history/{version: \\d{1,9}}/restore")
  public Response restore(
      @PathParam("version") int version, @HeaderParam("If-Match") @Nullable String ifMatch) {
    return answer(links.restore(actor(), link(), version, expectedVersion(ifMatch))).build();
  }

  @POST
  @Path("{slug}/check")
  public Response check() {
    return answer(checks.checkNow(actor(), link())).build();
  }

  @PUT
  @Path("{slug}/ban")
  public Response ban(JsonInput body) {
    actor().requireAdmin();
    return answer(
            takedowns.ban(actor(), link(), body.only(List.of("reason")).requiredString("reason")))
        .build();
  }

  @DELETE
  @Path("{slug}/ban")
  public void liftBan() {
    takedowns.liftBan(actor(), link());
  }

  @POST
  @Path("{slug}/erase")
  public void erase() {
    takedowns.erase(actor(), link());
  }

  private Response createForPublic(@Nullable String domain, JsonInput body) {
    if (domain != null) {
      throw Problem.invalid("domain", "Choosing a domain needs an API key.");
    }
    if (query().text("slugLength") != null) {
      throw Problem.invalid("slugLength", "Choosing a length needs an API key.");
    }
    String target = body.only(List.of("targetUrl")).requiredString("targetUrl");
    return withLocation(links.createForPublic(domains.defaultDomain(), target));
  }

  private Response withLocation(Link link) {
    LinkName name = link.name();
    String query = name.domain().isDefault() ? "" : "?domain=" + name.domain().host();
    String location =
        domains.defaultDomain().baseUrl() + "/api/v1/links/" + name.slug().inApiPath() + query;
    return answer(link).status(Response.Status.CREATED).header("Location", location).build();
  }

  private LinkView json(Link link) {
    return LinkView.of(link, clock.instant());
  }

  /** A proxy that compresses makes the tag weak, so that form counts too. */
  private static @Nullable Integer expectedVersion(@Nullable String ifMatch) {
    if (ifMatch == null || ifMatch.strip().equals("*")) {
      return null;
    }
    String version = ifMatch.strip().replaceFirst("^(?:W/)?\"(.*)\"$", "$1");
    if (!version.matches("\\d{1,9}")) {
      throw new Problem(
          412, "version-conflict", "If-Match must be the link's ETag, such as \"3\".");
    }
    return Integer.valueOf(version);
  }
}
