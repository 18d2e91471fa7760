package shortlink.audit;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Sql;

/** Writes the audit log. No entry may hold a secret, or a link's target, title or tags. */
public final class Audit {
  private Audit() {}

  /**
   * Adds an entry in the transaction that makes the change.
   *
   * @param actor null for the service itself
   * @param action a noun and what happened to it, such as {@code domain.added}
   * @param subject the name of what was changed
   */
  public static void record(
      Sql sql, @Nullable Actor actor, String action, String subject, Map<String, ?> details) {
    sql.update(
        "insert into audit_entry (actor, key_id, action, subject, details) values (?, ?::bigint, ?, ?, ?::jsonb)",
        actor == null ? null : actor.name(),
        actor == null ? null : actor.keyId(),
        action,
        subject,
        Json.text(details));
  }

  public static void record(Sql sql, @Nullable Actor actor, String action, String subject) {
    record(sql, actor, action, subject, Map.of());
  }

  /**
   * Counts a failed sign-in. Anyone can cause one, so all of an hour's failures for a user share
   * one entry.
   *
   * @param user the name of a user who exists, or else empty, since a password is often typed there
   */
  public static void signInFailed(Sql sql, String user) {
    sql.update(
        """
        insert into audit_entry as old (action, subject, details, hour) values ('user.sign-in-failed', ?, '{"count": 1}', date_trunc('hour', now()))
        on conflict (action, subject, hour) where hour is not null
        do update set details = jsonb_build_object('count', (old.details ->> 'count')::bigint + 1)
        """,
        user);
  }
}
