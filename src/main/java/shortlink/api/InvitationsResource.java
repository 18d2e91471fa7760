package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import shortlink.account.Invitations;
import shortlink.account.User;
import shortlink.api.http.Items;
import shortlink.platform.json.JsonInput;

/** {@code /invitations}, for admins. The list has the open password resets too. */
@Path("invitations")
@Singleton
public class InvitationsResource extends ApiResource {
  @Inject Invitations invitations;

  @GET
  public Items<Invitations.Invitation> list() {
    return new Items<>(invitations.list(actor()));
  }

  @POST
  public Response invite(JsonInput body) {
    actor().requireAdmin();
    String role = body.only(List.of("name", "role")).string("role");
    return created(
        invitations.invite(
            actor(),
            body.requiredString("name"),
            role == null ? User.Role.MEMBER : User.Role.named(role)));
  }

  @DELETE
  @Path("{id: \\d{1,18}}")
  public void revoke(@PathParam("id") long id) {
    invitations.revoke(actor(), id);
  }
}
