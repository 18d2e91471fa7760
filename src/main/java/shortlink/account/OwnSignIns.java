package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;

/** A user's sign-ins, as they see and end them. */
@Singleton
public class OwnSignIns {
  /** {@code browser} is empty if it is unknown. */
  public record Entry(long id, String browser, Instant createdAt, @Nullable Instant lastUsedAt) {}

  private final Database database;
  private final Clock clock;

  @Inject
  OwnSignIns(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** This sign-in, and then the others, newest first. */
  public List<Entry> list(SignIns.SignIn own) {
    return database.list(
        "select "
            + Rows.columns(Entry.class)
            + " from sign_in where user_id = ? and expires_at > ? and not awaits_code order by id <> ?, created_at desc",
        Rows.as(Entry.class),
        own.actor().userId(),
        clock.instant(),
        own.id());
  }

  /** Does nothing if it has ended already, or is someone else's. */
  public void end(Actor actor, long id) {
    database.write(
        sql -> {
          if (sql.update("delete from sign_in where id = ? and user_id = ?", id, actor.userId())
              == 1) {
            Audit.record(sql, actor, "user.signed-out", actor.name());
          }
        });
  }

  public void endOthers(SignIns.SignIn own) {
    database.write(
        sql -> {
          SignIns.endOthers(sql, own);
          Audit.record(
              sql,
              own.actor(),
              "user.signed-out",
              own.actor().name(),
              Map.of("otherBrowsers", true));
        });
  }
}
