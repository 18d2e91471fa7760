package shortlink.account;

import jakarta.json.bind.annotation.JsonbTransient;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shortlink.platform.Problem;
import shortlink.platform.TextValue;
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
  static final String COLUMNS =
      "id, name, role, enabled, created_at, last_sign_in_at, password_hash is not null as has_password, subject is not null as linked";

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

  static User read(ResultSet row) throws SQLException {
    return new User(
        row.getLong("id"),
        row.getString("name"),
        Role.named(row.getString("role")),
        row.getBoolean("enabled"),
        Sql.instant(row, "created_at"),
        Sql.optionalInstant(row, "last_sign_in_at"),
        row.getBoolean("has_password"),
        row.getBoolean("linked"));
  }
}
