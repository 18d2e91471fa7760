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
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.account.ApiKeys;
import shortlink.api.http.Items;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;

/** {@code /keys}: the caller's API keys. */
@Path("keys")
@Singleton
public class KeysResource extends ApiResource {
  @Inject ApiKeys keys;

  @GET
  public Items<ApiKeys.Key> list(
      @QueryParam("owner") @Nullable String owner, @QueryParam("team") @Nullable String team) {
    if (owner != null && team != null) {
      throw Problem.invalid("team", "Give either owner or team.");
    }
    return new Items<>(team == null ? keys.list(actor(), owner) : keys.ofTeam(actor(), team));
  }

  @POST
  public Response create(JsonInput body) {
    body.only(List.of("name", "readOnly", "team", "expiresAt", "owner"));
    ApiKeys.Issued issued =
        keys.create(
            actor(),
            new ApiKeys.NewKey(
                body.requiredString("name"),
                body.bool("readOnly", false),
                body.filter("team"),
                body.time("expiresAt"),
                body.filter("owner")));
    return created(issued);
  }

  @DELETE
  @Path("{id: \\d{1,18}}")
  public void revoke(@PathParam("id") long id) {
    keys.revoke(actor(), id);
  }
}
