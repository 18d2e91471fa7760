package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import shortlink.link.AddressEdits;
import shortlink.link.model.LinkName;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/** A link's aliases, and renaming it. */
@Path("links")
@Singleton
public class AddressesResource extends ApiResource {
  @Inject AddressEdits edits;

  @POST
  @Path("{slug}/aliases")
  public Response add(JsonInput body) {
    LinkName address = address(body.only(List.of("slug", "domain", "label")));
    return answer(edits.addAlias(actor(), link(), address, body.string("label")))
        .status(Response.Status.CREATED)
        .build();
  }

  @PATCH
  @Path("{slug}/aliases/{alias}")
  public Response relabel(@PathParam("alias") String alias, JsonInput body) {
    if (!body.only(List.of("label")).has("label")) {
      throw Problem.invalid("label", "This field is required. Null removes the label.");
    }
    return answer(edits.relabel(actor(), link(), alias(alias), body.string("label"))).build();
  }

  @DELETE
  @Path("{slug}/aliases/{alias}")
  public void retire(@PathParam("alias") String alias) {
    edits.retire(actor(), link(), alias(alias));
  }

  @POST
  @Path("{slug}/rename")
  public Response rename(JsonInput body) {
    return answer(edits.rename(actor(), link(), address(body.only(List.of("slug", "domain")))))
        .build();
  }

  /** What the body leaves out is as in the address that the link was named by. */
  private LinkName address(JsonInput body) {
    String domain = body.filter("domain");
    return new LinkName(
        domain == null ? link().domain() : domains.named(domain),
        domain != null && body.string("slug") == null
            ? link().slug()
            : Slug.chosen(body.requiredString("slug")));
  }

  private LinkName alias(String slug) {
    return search.name(
        Objects.requireNonNullElse(query().get("aliasDomain"), link().domain().host()), slug);
  }
}
