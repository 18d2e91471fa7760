package shortlink.access;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/** Reads actors from PostgreSQL, with the roles that they have at this moment. */
public final class Actors {
  /** What {@link #read} needs of the {@code app_user} called {@code u}. */
  public static final String COLUMNS =
      "u.id as user_id, u.name as user_name, u.role = 'admin' as admin,"
          + " array(select team_id || ' ' || role from team_member where user_id = u.id) as teams";

  /** What {@link #readKey} needs of the {@code api_key} called {@code k}. */
  public static final String KEY_COLUMNS =
      "k.id as key_id, k.can_write, k.team_id as key_team_id, k.expires_at as key_expires_at";

  /** When the access of an {@code app_user} lapses. Null for one who has no provider. */
  public static final String LAPSES_AT =
      "(confirmed_at + (select days from provider_grace) * interval '24 hours')";

  public static final String LAPSED = "coalesce(" + LAPSES_AT + " <= now(), false)";

  /**
   * Whether anything may act for the {@code app_user} called {@code u} now: a key, a sign-in, a
   * job, a webhook, a shared report or an invitation.
   */
  public static final String ACTIVE = "(u.enabled and not " + LAPSED + ")";

  private Actors() {}

  public static Actor read(ResultSet row, Actor.@Nullable Key key) throws SQLException {
    var teams = new HashMap<Long, TeamRole>();
    for (String membership : Sql.strings(row, "teams")) {
      String[] parts = membership.split(" ");
      teams.put(Long.valueOf(parts[0]), TeamRole.named(parts[1]));
    }
    return Actor.of(
        row.getLong("user_id"), row.getString("user_name"), row.getBoolean("admin"), teams, key);
  }

  public static Actor.Key readKey(ResultSet row) throws SQLException {
    return new Actor.Key(
        row.getLong("key_id"),
        row.getBoolean("can_write"),
        row.getObject("key_team_id", Long.class),
        Sql.optionalInstant(row, "key_expires_at"));
  }

  /** Empty if the user is disabled, lapsed or gone. */
  public static Optional<Actor> ofUser(Sql sql, long userId) {
    return sql.one(
        "select " + COLUMNS + " from app_user u where u.id = ? and " + ACTIVE,
        row -> read(row, null),
        userId);
  }

  /** A long job asks this before each step, so that it ends with its user's or its key's rights. */
  public static Actor refreshed(Sql sql, Actor actor) {
    return sql.one(
            "select "
                + COLUMNS
                + " from app_user u where u.id = ? and "
                + ACTIVE
                + " and (? or exists (select from api_key where id = ?::bigint and coalesce(expires_at > now(), true)))",
            row -> read(row, actor.key()),
            actor.userId(),
            actor.key() == null,
            actor.keyId())
        .orElseThrow(
            () ->
                Problem.forbidden(
                    "The user or the API key that started this has lost its access."));
  }
}
