package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.Objects;
import shortlink.api.http.Caller;
import shortlink.api.http.JsonBodies;
import shortlink.link.Takedowns;

/** {@code /users/{name}/ban}: disables a user and bans their links. */
@Path("users/{name}/ban")
@Produces(MediaType.APPLICATION_JSON)
@Singleton
public class UserBanResource {
  /** {@code links} counts those that were not banned before. */
  public record Banned(int links) {}

  @Inject Caller caller;
  @Inject Takedowns takedowns;

  /** The body is optional, since the ban is urgent and its reason is not. */
  @POST
  public Banned ban(@PathParam("name") String name, InputStream body) throws IOException {
    caller.actor().requireAdmin();
    var sent = new PushbackInputStream(body);
    int first = sent.read();
    String reason = null;
    if (first >= 0) {
      sent.unread(first);
      reason = JsonBodies.read(sent, 4_096, 10).only(List.of("reason")).string("reason");
    }
    return new Banned(
        takedowns.banUser(caller.actor(), name, Objects.toString(reason, "Its owner was banned.")));
  }
}
