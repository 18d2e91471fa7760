package shortlink.account;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import shortlink.audit.Audit;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.settings.Settings;

/** Makes the user {@code admin} from the settings, when the database has no users. */
@Singleton
class FirstAdmin {
  private static final String KEY_NAME = "First key";

  void create(@Observes @Priority(0) NodeStarted started, Database database, Settings settings) {
    if (database.number("select count(*) from app_user") > 0) {
      return;
    }
    PasswordHash password =
        PasswordHash.of(
            settings.adminPassword.orElseThrow(
                () ->
                    new CannotStart(
                        "SHORTLINK_ADMIN_PASSWORD is not set. The first start needs it, for the"
                            + " user admin.")));
    // Of two nodes that start together, one inserts the user and the other does nothing.
    database.write(
        sql ->
            sql.one(
                    """
                    insert into app_user (name, role, password_hash) values ('admin', 'admin', ?)
                    on conflict do nothing returning id
                    """,
                    row -> row.getLong(1),
                    password.stored())
                .ifPresent(id -> added(sql, id, settings)));
  }

  private static void added(Sql sql, long id, Settings settings) {
    Audit.record(sql, null, "user.added", "admin", Map.of("role", User.Role.ADMIN));
    settings.adminApiKey.ifPresent(
        key -> {
          long keyId =
              sql.number(
                  "insert into api_key (user_id, name, key_hash, can_write) values (?, ?, ?, true) returning id",
                  id,
                  KEY_NAME,
                  ApiKeys.hash(key));
          Audit.record(sql, null, "key.created", KEY_NAME, Map.of("id", keyId, "owner", "admin"));
        });
  }
}
