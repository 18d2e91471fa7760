package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.account.ApiKeys;
import shortlink.api.http.Caller;
import shortlink.api.http.Items;
import shortlink.platform.JsonInput;
import shortlink.platform.Problem;

/** {@code /keys}: the caller's API keys. */
@Path("keys")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class KeysResource {
  @Inject Caller caller;
  @Inject ApiKeys keys;

  @GET
  public Items<ApiKeys.Key> list(
      @QueryParam("owner") @Nullable String owner, @QueryParam("team") @Nullable String team) {
    if (owner != null && team != null) {
      throw Problem.invalid("team", "Give either owner or team.");
    }
    return new Items<>(
        team == null ? keys.list(caller.actor(), owner) : keys.ofTeam(caller.actor(), team));
  }

  @POST
  public Response create(JsonInput body) {
    body.only(List.of("name", "readOnly", "team", "expiresAt", "owner"));
    ApiKeys.Issued issued =
        keys.create(
            caller.actor(),
            new ApiKeys.NewKey(
                body.requiredString("name"),
                body.bool("readOnly", false),
                body.string("team"),
                body.time("expiresAt"),
                body.string("owner")));
    return Response.status(Response.Status.CREATED).entity(issued).build();
  }

  @DELETE
  @Path("{id: \\d{1,18}}")
  public void revoke(@PathParam("id") long id) {
    keys.revoke(caller.actor(), id);
  }
}
