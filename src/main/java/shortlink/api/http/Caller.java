package shortlink.api.http;

import jakarta.enterprise.context.RequestScoped;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.platform.problem.Problem;

/** Whose key the current request carries. */
@RequestScoped
public class Caller {
  private @Nullable Actor actor;
  private String secret = "";

  public Actor actor() {
    if (actor == null) {
      throw noKey();
    }
    return actor;
  }

  /** Only public shortening gets as far as a resource without a key. */
  public boolean isAnonymous() {
    return actor == null;
  }

  /** The key itself, which only the caller holds. */
  String secret() {
    return secret;
  }

  void is(Actor authenticated, String key) {
    actor = authenticated;
    secret = key;
  }

  static Problem noKey() {
    return unauthorized("Send an API key: Authorization: Bearer <key>.");
  }

  static Problem wrongKey() {
    return unauthorized("This API key is wrong or revoked.");
  }

  private static Problem unauthorized(String detail) {
    return new Problem(401, "unauthorized", detail);
  }
}
