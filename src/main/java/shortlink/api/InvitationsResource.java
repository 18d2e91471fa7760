package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import shortlink.account.Invitations;
import shortlink.account.User;
import shortlink.api.http.Caller;
import shortlink.api.http.Items;
import shortlink.platform.JsonInput;

/** {@code /invitations}, for admins. The list has the open password resets too. */
@Path("invitations")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class InvitationsResource {
  @Inject Caller caller;
  @Inject Invitations invitations;

  @GET
  public Items<Invitations.Invitation> list() {
    return new Items<>(invitations.list(caller.actor()));
  }

  @POST
  public Response invite(JsonInput body) {
    caller.actor().requireAdmin();
    String role = body.only(List.of("name", "role")).string("role");
    return Response.status(Response.Status.CREATED)
        .entity(
            invitations.invite(
                caller.actor(),
                body.requiredString("name"),
                role == null ? User.Role.MEMBER : User.Role.named(role)))
        .build();
  }

  @DELETE
  @Path("{id: \\d{1,18}}")
  public void revoke(@PathParam("id") long id) {
    invitations.revoke(caller.actor(), id);
  }
}
