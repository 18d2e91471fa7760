package shortlink.account;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actors;
import shortlink.platform.json.CustomJson;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Records;
import shortlink.platform.json.TextValue;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/**
 * Someone who can sign in. A disabled user cannot, and neither can their keys; their links work.
 *
 * @param lapsed whether their access has stopped until they sign in through the provider
 */
public record User(
    long id,
    String name,
    Role role,
    boolean enabled,
    Instant createdAt,
    @Nullable Instant lastSignInAt,
    @Flat.Inline Methods methods,
    boolean lapsed)
    implements CustomJson {
  static final Sql.Row<User> READER = Rows.as(User.class);
  static final String COLUMNS =
      "id, name, role, enabled, created_at, last_sign_in_at, password_hash is not null as has_password, id in (select user_id from second_factor) as second_factor, subject is not null as single_sign_on, "
          + Actors.LAPSED
          + " as lapsed";

  /** How the user can sign in. */
  public record Methods(boolean hasPassword, boolean secondFactor, boolean singleSignOn) {}

  /**
   * A member reaches their own links and those of their teams. An admin sees all, and runs the
   * service.
   */
  public enum Role implements TextValue {
    ADMIN,
    MEMBER;

    public static Role named(String name) {
      return Text.choice("role", name, values());
    }

    @Override
    public String toString() {
      return Text.word(this);
    }
  }

  public boolean isAdmin() {
    return role == Role.ADMIN;
  }

  /** The API knows a user by name alone. */
  @Override
  public Map<String, @Nullable Object> toJson() {
    Map<String, @Nullable Object> values = Records.values(this);
    values.remove("id");
    return values;
  }
}
