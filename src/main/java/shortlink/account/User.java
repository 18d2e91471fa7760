package shortlink.account;

import jakarta.json.bind.annotation.JsonbTransient;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shortlink.platform.Problem;
import shortlink.platform.TextValue;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;

/**
 * Someone who can sign in. A disabled user cannot, and neither can their keys; their links work.
 */
public record User(
    @JsonbTransient long id,
    String name,
    Role role,
    boolean enabled,
    Instant createdAt,
    @Nullable Instant lastSignInAt,
    boolean hasPassword,
    boolean singleSignOn) {
  static final Sql.Row<User> READER = Rows.as(User.class);
  static final String COLUMNS =
      "id, name, role, enabled, created_at, last_sign_in_at, password_hash is not null as has_password, subject is not null as single_sign_on";

  /**
   * A member reaches their own links and those of their teams. An admin sees all, and runs the
   * service.
   */
  public enum Role implements TextValue {
    ADMIN,
    MEMBER;

    public static Role named(String name) {
      return switch (name) {
        case "admin" -> ADMIN;
        case "member" -> MEMBER;
        default -> throw Problem.invalid("role", "Use admin or member.");
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @JsonbTransient
  public boolean isAdmin() {
    return role == Role.ADMIN;
  }
}
