package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Secrets;
import shortlink.platform.text.Text;

/** API keys. Only a hash is stored; a key is long and random, so a fast hash is enough. */
@Singleton
public class ApiKeys {
  public static final int MAX_NAME_LENGTH = 100;

  /** Each key has its own rate limit, so unlimited keys would mean unlimited writes. */
  static final int MAX_PER_USER = 50;

  /** The unexpired keys of enabled users. Only the {@code active} ones work. */
  static final String CURRENT =
      """
      select k.key_hash, %s, %s, %s as active, least(k.expires_at, %s) as works_until
      from api_key k join app_user u on u.id = k.user_id where u.enabled and coalesce(k.expires_at > now(), true)
      """
          .formatted(Actors.COLUMNS, Actors.KEY_COLUMNS, Actors.ACTIVE, Actors.LAPSES_AT);

  /** Enough to tell keys apart, and far too little to guess the rest. */
  private static final int PREFIX_LENGTH = 8;

  private static final String SELECT =
      "select k.*, not k.can_write as read_only, u.name as owner, t.name as team from api_key k join app_user u on u.id = k.user_id left join team t on t.id = k.team_id ";

  private static final String DESCENDANTS =
      "with recursive made(id) as (select id from api_key where made_by_key_id = ? union select k.id from api_key k join made on k.made_by_key_id = made.id) "
          + SELECT
          + "where k.id in (select id from made)";

  /**
   * All that is kept of a key.
   *
   * @param prefix how the secret starts, or null for a key from the settings or an earlier release
   */
  public record Key(
      long id,
      String name,
      String owner,
      @Nullable String team,
      boolean readOnly,
      @Nullable String prefix,
      Instant createdAt,
      @Nullable Instant expiresAt,
      @Nullable Instant lastUsedAt) {}

  /** What is asked for. Without an {@code owner} the key is the actor's own. */
  public record NewKey(
      String name,
      boolean readOnly,
      @Nullable String team,
      @Nullable Instant expiresAt,
      @Nullable String owner) {}

  /** A new key, with the secret that is shown this once. */
  public record Issued(@Inline Key details, String key) implements Flat {
    @Override
    public String toString() {
      return "Issued[" + details + "]";
    }
  }

  private final Database database;
  private final LastUses uses;
  private final Clock clock;

  @Inject
  ApiKeys(Database database, LastUses uses, Clock clock) {
    this.database = database;
    this.uses = uses;
    this.clock = clock;
  }

  /** The key in an {@code Authorization} header. */
  public static Optional<String> bearer(@Nullable String header) {
    String scheme = "Bearer ";
    return Optional.ofNullable(header)
        .filter(value -> value.regionMatches(true, 0, scheme, 0, scheme.length()))
        .map(value -> value.substring(scheme.length()).strip());
  }

  /**
   * Asks PostgreSQL each time, so that a revoked key or a disabled user stops at once.
   *
   * @throws Problem 401 for the key of a lapsed user, whose holder needs to hear how to revive it
   */
  public Optional<Actor> authenticate(String key) {
    Optional<Actor> holder =
        database.one(CURRENT + "and k.key_hash = ?", ApiKeys::activeActor, hash(key));
    holder.map(Actor::keyId).ifPresent(uses::noteKey);
    return holder;
  }

  /**
   * The actor's own keys, newest first. An admin may name another {@code owner}. A team's key sees
   * only keys of its team.
   */
  public List<Key> list(Actor actor, @Nullable String owner) {
    return database.transaction(
        sql ->
            sql.list(
                SELECT + "where k.user_id = ? and (? or k.team_id = ?::bigint) order by k.id desc",
                Rows.as(Key.class),
                ownerId(sql, actor, owner),
                actor.keyTeamId() == null,
                actor.keyTeamId()));
  }

  /** Every member's keys for that team, newest first. */
  public List<Key> ofTeam(Actor actor, String name) {
    return database.transaction(
        sql -> {
          Team team = Team.named(sql, actor, name);
          actor.require(TeamRole.MANAGER, team.id());
          return sql.list(
              SELECT + "where k.team_id = ? order by k.id desc", Rows.as(Key.class), team.id());
        });
  }

  /** The new key has no more rights, and expires no later, than the key that asks for it. */
  public Issued create(Actor actor, NewKey wanted) {
    actor.requireWrite();
    String name = Text.line("name", wanted.name(), MAX_NAME_LENGTH);
    if (name.isEmpty()) {
      throw Problem.invalid("name", "Name the key after what will use it.");
    }
    Instant expiresAt = actor.limitExpiry(wanted.expiresAt(), clock.instant());
    // The fixed start lets people and secret scanners recognise a key.
    String secret = "sl_" + Secrets.base62(40);
    return database.transaction(
        sql -> {
          long ownerId = ownerId(sql, actor, wanted.owner());
          Long teamId = teamId(sql, actor, wanted.team(), ownerId);
          requireRoom(sql, ownerId);
          long id =
              sql.number(
                  "insert into api_key (user_id, name, key_hash, can_write, prefix, team_id, expires_at, made_by_key_id) values (?, ?, ?, ?, ?, ?::bigint, ?::timestamptz, ?::bigint) returning id",
                  ownerId,
                  name,
                  hash(secret),
                  !wanted.readOnly(),
                  secret.substring(0, PREFIX_LENGTH),
                  teamId,
                  expiresAt,
                  actor.keyId());
          Key key = sql.one(SELECT + "where k.id = ?", Rows.as(Key.class), id).orElseThrow();
          audit(sql, actor, "key.created", key);
          return new Issued(key, secret);
        });
  }

  /**
   * Its own user can revoke a key, and so can a manager of its team and an admin. All that was made
   * with the key ends too.
   */
  public void revoke(Actor actor, long id) {
    actor.requireWrite();
    database.write(
        sql -> {
          Key key =
              sql.one(
                      SELECT + "where k.id = ? for update of k",
                      row ->
                          mayRevoke(actor, row)
                              ? Optional.of(Rows.read(row, Key.class))
                              : Optional.<Key>empty(),
                      id)
                  .flatMap(Function.identity())
                  .orElseThrow(
                      () -> Problem.notFound("There is no such key. It may be revoked already."));
          List<Key> descendants = sql.list(DESCENDANTS, Rows.as(Key.class), id);
          sql.update("delete from api_key where id = ?", id);
          audit(sql, actor, "key.revoked", key);
          descendants.forEach(made -> audit(sql, actor, "key.revoked", made));
        });
  }

  static Actor actor(ResultSet row) throws SQLException {
    return Actors.read(row, Actors.readKey(row));
  }

  private static Actor activeActor(ResultSet row) throws SQLException {
    if (!row.getBoolean("active")) {
      throw new Problem(
          401,
          "unauthorized",
          "This API key has lapsed, because its user has not signed in for too long or was refused. One sign-in to the dashboard with single sign-on revives it.");
    }
    return actor(row);
  }

  private static boolean mayRevoke(Actor actor, ResultSet key) throws SQLException {
    Long teamId = key.getObject("team_id", Long.class);
    return actor.seesWorkOf(key.getLong("user_id"), teamId) || actor.has(TeamRole.MANAGER, teamId);
  }

  private static long ownerId(Sql sql, Actor actor, @Nullable String owner) {
    if (owner == null
        || (!actor.admin() && Text.foldedName(owner).equals(Text.foldedName(actor.name())))) {
      return actor.userId();
    }
    actor.requireAdmin();
    return Users.find(sql, owner).id();
  }

  private static @Nullable Long teamId(Sql sql, Actor actor, @Nullable String name, long ownerId) {
    Long id = name == null ? actor.keyTeamId() : Long.valueOf(Team.named(sql, actor, name).id());
    if (id != null) {
      actor.require(TeamRole.MANAGER, id);
      if (Actors.ofUser(sql, ownerId).filter(owner -> owner.sees(id)).isEmpty()) {
        throw Problem.invalid(
            "team",
            "The key's owner must be a member of the team, and neither disabled nor lapsed.");
      }
    }
    return id;
  }

  private static void requireRoom(Sql sql, long userId) {
    // The lock keeps concurrent requests from exceeding the limit together.
    sql.update("select from app_user where id = ? for no key update", userId);
    if (sql.number("select count(*) from api_key where user_id = ?", userId) >= MAX_PER_USER) {
      throw new Problem(
          409, "too-many-keys", "A user may have " + MAX_PER_USER + " keys. Revoke one first.");
    }
  }

  private static void audit(Sql sql, Actor actor, String action, Key key) {
    Map<String, @Nullable Object> details = Records.values(key);
    details.keySet().retainAll(List.of("id", "owner", "team", "readOnly", "expiresAt"));
    Audit.record(sql, actor, action, key.name(), details);
  }

  static String hash(String key) {
    return DigestUtils.sha256Hex(key);
  }
}
