package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonValue;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import shortlink.account.Invitations;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.api.http.Caller;
import shortlink.api.http.Items;
import shortlink.platform.JsonInput;
import shortlink.platform.Problem;

/** {@code /users}, for admins. A name may contain a slash. */
@Path("users")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class UsersResource {
  @Inject Caller caller;
  @Inject Users users;
  @Inject Invitations invitations;

  @GET
  public Items<User> list() {
    return new Items<>(users.list(caller.actor()));
  }

  @POST
  public Response add(JsonInput body) {
    caller.actor().requireAdmin();
    String role = body.only(List.of("name", "role", "password")).string("role");
    User user =
        users.add(
            caller.actor(),
            body.requiredString("name"),
            role == null ? User.Role.MEMBER : User.Role.named(role),
            body.requiredString("password"));
    return Response.status(Response.Status.CREATED).entity(user).build();
  }

  @GET
  @Path("{name: .+}")
  public User get(@PathParam("name") String name) {
    return users.get(caller.actor(), name);
  }

  @PATCH
  @Path("{name: .+}")
  public User change(@PathParam("name") String name, JsonInput body) {
    caller.actor().requireAdmin();
    body.only(List.of("role", "enabled", "password", "singleSignOn"));
    if (body.has("singleSignOn") && body.bool("singleSignOn", true)) {
      throw Problem.invalid(
          "singleSignOn",
          "Use false, or leave the field out. Only users themselves can link their accounts.");
    }
    if (JsonValue.NULL.equals(body.raw().get("enabled"))) {
      throw Problem.invalid("enabled", "Use true or false, or leave the field out.");
    }
    var change =
        new Users.Change(
            body.has("role") ? User.Role.named(body.requiredString("role")) : null,
            body.has("enabled") ? body.bool("enabled", true) : null,
            body.has("password") ? body.requiredString("password") : null,
            body.has("singleSignOn"));
    return users.change(caller.actor(), name, change);
  }

  @POST
  @Path("{name: .+}/password-reset")
  public Response resetPassword(@PathParam("name") String name) {
    return Response.status(Response.Status.CREATED)
        .entity(invitations.resetPassword(caller.actor(), name))
        .build();
  }

  @DELETE
  @Path("{name: .+}")
  public void remove(@PathParam("name") String name) {
    users.remove(caller.actor(), name);
  }
}
