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
import shortlink.platform.JsonInput;

/** {@code /keys}: the caller's API keys. */
@Path("keys")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class KeysResource {
  @Inject Caller caller;
  @Inject ApiKeys keys;

  @GET
  public Items<ApiKeys.Key> list(@QueryParam("owner") @Nullable String owner) {
    return new Items<>(keys.list(caller.actor(), owner));
  }

  @POST
  public Response create(JsonInput body) {
    body.only(List.of("name", "readOnly"));
    ApiKeys.Issued issued =
        keys.create(caller.actor(), body.requiredString("name"), body.bool("readOnly", false));
    return Response.status(Response.Status.CREATED).entity(issued).build();
  }

  @DELETE
  @Path("{id: \\d{1,18}}")
  public void revoke(@PathParam("id") long id) {
    keys.revoke(caller.actor(), id);
  }
}
