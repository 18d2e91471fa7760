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
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.Objects;
import shortlink.account.Invitations;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.api.http.Items;
import shortlink.api.http.JsonBodies;
import shortlink.link.bulk.BulkChanges;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;

/** {@code /users}, for admins. A name may contain a slash. */
@Path("users")
@Singleton
public class UsersResource extends ApiResource {
  /** {@code links} counts those that were not banned before. */
  public record Banned(long links) {}

  @Inject BulkChanges bulk;
  @Inject Users users;
  @Inject Invitations invitations;

  @GET
  public Items<User> list() {
    return new Items<>(users.list(actor()));
  }

  @POST
  public Response add(JsonInput body) {
    actor().requireAdmin();
    String role = body.only(List.of("name", "role", "password")).string("role");
    User user =
        users.add(
            actor(),
            body.requiredString("name"),
            role == null ? User.Role.MEMBER : User.Role.named(role),
            body.requiredString("password"));
    return created(user);
  }

  @GET
  @Path("{name: .+}")
  public User get(@PathParam("name") String name) {
    return users.get(actor(), name);
  }

  @PATCH
  @Path("{name: .+}")
  public User change(@PathParam("name") String name, JsonInput body) {
    actor().requireAdmin();
    body.only(List.of("role", "enabled", "password", "secondFactor", "singleSignOn"));
    if (body.has("secondFactor") && body.bool("secondFactor", true)) {
      throw Problem.invalid(
          "secondFactor",
          "Use false, or leave the field out. Only users themselves can set up a second factor.");
    }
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
            body.has("singleSignOn"),
            body.has("secondFactor"));
    return users.change(actor(), name, change);
  }

  @POST
  @Path("{name: .+}/password-reset")
  public Response resetPassword(@PathParam("name") String name) {
    return created(invitations.resetPassword(actor(), name));
  }

  /** The body is optional, since the ban is urgent and its reason is not. */
  @POST
  @Path("{name: .+}/ban")
  public Banned ban(@PathParam("name") String name, InputStream body) throws IOException {
    actor().requireAdmin();
    var sent = new PushbackInputStream(body);
    int first = sent.read();
    String reason = null;
    if (first >= 0) {
      sent.unread(first);
      reason = JsonBodies.read(sent, 4_096, 10).only(List.of("reason")).string("reason");
    }
    return new Banned(
        bulk.banUser(actor(), name, Objects.toString(reason, "Its owner was banned.")));
  }

  @DELETE
  @Path("{name: .+}")
  public void remove(@PathParam("name") String name) {
    users.remove(actor(), name);
  }
}
