package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.api.http.Items;
import shortlink.domain.AppFiles;
import shortlink.domain.Branding;
import shortlink.domain.Domain;
import shortlink.domain.Logo;
import shortlink.domain.Rgb;
import shortlink.domainadmin.DomainEdits;
import shortlink.platform.json.Flat;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Host;
import shortlink.url.TargetUrl;

/** {@code /domains}: anyone with a key may read them, and admins change them. */
@Path("domains")
@Singleton
public class DomainsResource extends ApiResource {
  /** A domain as the API shows it. */
  public record View(
      String host,
      @Nullable TargetUrl rootUrl,
      @Nullable TargetUrl notFoundUrl,
      @Nullable TargetUrl goneUrl,
      List<String> teams,
      @Nullable String name,
      @Nullable Rgb color,
      @Nullable String contact,
      @Inline Map<String, Object> more)
      implements Flat {}

  @Inject DomainEdits edits;

  @GET
  public Items<View> list() {
    return new Items<>(domains.all().stream().map(this::json).toList());
  }

  @POST
  public Response add(JsonInput body) {
    actor().requireAdmin();
    body.only(Stream.concat(Stream.of("host"), DomainEdits.FIELDS.stream()).toList());
    Domain domain = edits.add(actor(), body.requiredString("host"), body);
    View view = json(domain);
    view.more().put("warning", DomainEdits.warningOnAdding(domain));
    return created(view);
  }

  @GET
  @Path("{host}")
  public View get(@PathParam("host") String host) {
    return json(find(host));
  }

  @PATCH
  @Path("{host}")
  public View edit(@PathParam("host") String host, JsonInput body) {
    actor().requireAdmin();
    return json(edits.update(actor(), find(host), body.only(DomainEdits.FIELDS)));
  }

  @DELETE
  @Path("{host}")
  public void remove(@PathParam("host") String host) {
    actor().requireAdmin();
    edits.remove(actor(), find(host));
  }

  @GET
  @Path("{host}/logo")
  @Produces(MediaType.WILDCARD)
  public Response logo(@PathParam("host") String host) {
    Logo logo = find(host).branding().logo();
    if (logo == null) {
      throw Problem.notFound("This domain has no logo.");
    }
    return Response.ok(logo.png(), "image/png").build();
  }

  @PUT
  @Path("{host}/logo")
  public View setLogo(@PathParam("host") String host, InputStream body) throws IOException {
    actor().requireAdmin();
    return json(edits.setLogo(actor(), find(host), Logo.from(body)));
  }

  @DELETE
  @Path("{host}/logo")
  public void removeLogo(@PathParam("host") String host) {
    actor().requireAdmin();
    edits.setLogo(actor(), find(host), null);
  }

  private Domain find(String host) {
    return Host.parse(host)
        .flatMap(domains::find)
        .orElseThrow(() -> Problem.notFound("There is no such domain."));
  }

  private View json(Domain domain) {
    Branding branding = domain.branding();
    return new View(
        domain.host(),
        domain.rootUrl(),
        domain.notFoundUrl(),
        domain.settings().goneUrl(),
        edits.teamsOf(domain),
        branding.name(),
        branding.color(),
        branding.contact(),
        new HashMap<>(
            Map.of(
                "default",
                domain.isDefault(),
                "fallback",
                domain.settings().fallback(),
                "hasLogo",
                branding.logo() != null,
                "appleAppSiteAssociation",
                AppFiles.parse(domain.settings().appFiles().appleAppSiteAssociation()),
                "assetLinks",
                AppFiles.parse(domain.settings().appFiles().assetLinks()))));
  }
}
