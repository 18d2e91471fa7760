package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.platform.Flat;
import shortlink.platform.Problem;
import shortlink.platform.Secrets;
import shortlink.platform.Text;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/** API keys. Only a hash is stored; a key is long and random, so a fast hash is enough. */
@Singleton
public class ApiKeys {
  public static final int MAX_NAME_LENGTH = 100;

  /** Each key has a bucket of writes to itself. */
  static final int MAX_PER_USER = 50;

  /** The keys that work now, with their users. */
  static final String CURRENT =
      "select k.key_hash, "
          + Actors.COLUMNS
          + ", "
          + Actors.KEY_COLUMNS
          + " from api_key k join app_user u on u.id = k.user_id where u.enabled and coalesce(k.expires_at > now(), true) ";

  private static final String COLUMNS = "id, name, can_write, created_at";

  /** All that is kept of a key. */
  public record Key(long id, String name, boolean readOnly, Instant createdAt) {}

  /** A new key, with the secret that is shown this once. */
  public record Issued(@Inline Key details, String key) implements Flat {
    @Override
    public String toString() {
      return "Issued[" + details + "]";
    }
  }

  private final Database database;

  @Inject
  public ApiKeys(Database database) {
    this.database = database;
  }

  /** The key in an {@code Authorization} header. */
  public static Optional<String> bearer(@Nullable String header) {
    String scheme = "Bearer ";
    return Optional.ofNullable(header)
        .filter(value -> value.regionMatches(true, 0, scheme, 0, scheme.length()))
        .map(value -> value.substring(scheme.length()).strip());
  }

  /** Asks PostgreSQL each time, so that a revoked key or a disabled user stops at once. */
  public Optional<Actor> authenticate(String key) {
    return database.read(sql -> sql.one(CURRENT + "and k.key_hash = ?", ApiKeys::actor, hash(key)));
  }

  /** The actor's own keys, newest first. An admin may name another {@code owner}. */
  public List<Key> list(Actor actor, @Nullable String owner) {
    if (owner != null && !Text.foldedName(owner).equals(Text.foldedName(actor.name()))) {
      actor.requireAdmin();
    }
    return database.read(
        sql ->
            sql.list(
                "select " + COLUMNS + " from api_key where user_id = ? order by id desc",
                ApiKeys::read,
                owner == null || !actor.admin() ? actor.userId() : Users.find(sql, owner).id()));
  }

  public Issued create(Actor actor, String typedName, boolean readOnly) {
    actor.requireWrite();
    String name = Text.line("name", typedName, MAX_NAME_LENGTH);
    if (name.isEmpty()) {
      throw Problem.invalid("name", "Name the key after what will use it.");
    }
    // The prefix lets people and secret scanners recognise a key.
    String secret = "sl_" + Secrets.base62(40);
    return database.transaction(
        sql -> {
          // The lock keeps requests sent side by side from outrunning the count.
          sql.update("select from app_user where id = ? for no key update", actor.userId());
          if (sql.number("select count(*) from api_key where user_id = ?", actor.userId())
              >= MAX_PER_USER) {
            throw new Problem(
                409,
                "too-many-keys",
                "A user may have " + MAX_PER_USER + " keys. Revoke one first.",
                null);
          }
          long id = insert(sql, actor.userId(), name, secret, !readOnly);
          return new Issued(
              sql.one("select " + COLUMNS + " from api_key where id = ?", ApiKeys::read, id)
                  .orElseThrow(),
              secret);
        });
  }

  /** An admin can revoke anyone's key. */
  public void revoke(Actor actor, long id) {
    actor.requireWrite();
    int revoked =
        database.transaction(
            sql ->
                sql.update(
                    "delete from api_key where id = ? and (user_id = ? or ?)",
                    id,
                    actor.userId(),
                    actor.admin()));
    if (revoked == 0) {
      throw Problem.notFound("There is no such key. It may be revoked already.");
    }
  }

  static Actor actor(ResultSet row) throws SQLException {
    return Actors.read(row, Actors.readKey(row));
  }

  private static Key read(ResultSet row) throws SQLException {
    return new Key(
        row.getLong("id"),
        row.getString("name"),
        !row.getBoolean("can_write"),
        Sql.instant(row, "created_at"));
  }

  static long insert(Sql sql, long userId, String name, String key, boolean canWrite) {
    return sql.number(
        "insert into api_key (user_id, name, key_hash, can_write) values (?, ?, ?, ?) returning id",
        userId,
        name,
        hash(key),
        canWrite);
  }

  static String hash(String key) {
    return DigestUtils.sha256Hex(key);
  }
}
