package shortlink.account;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.access.WorkspaceRemoval;
import shortlink.audit.Audit;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** The users, as admins manage them. One enabled admin always remains. */
@Singleton
public class Users {
  public static final int MAX_NAME_LENGTH = 60;
  public static final int MIN_PASSWORD_LENGTH = 10;
  public static final int MAX_PASSWORD_LENGTH = 200;

  /**
   * What to change about a user. A null part stays as it is.
   *
   * @param unlink whether to forget who the user is at the OpenID Connect provider
   */
  public record Change(
      User.@Nullable Role role,
      @Nullable Boolean enabled,
      @Nullable String password,
      boolean unlink,
      boolean clearSecondFactor) {
    /**
     * Whether the change gives access. Unlinking does, because an unlinked user's access never
     * lapses.
     */
    boolean grantsAccess() {
      return role == User.Role.ADMIN
          || Boolean.TRUE.equals(enabled)
          || password != null
          || unlink
          || clearSecondFactor;
    }

    @Override
    public String toString() {
      return "Change[role=" + role + ", enabled=" + enabled + "]";
    }
  }

  private final Database database;
  private final Consumer<WorkspaceRemoval> removals;

  @Inject
  Users(Database database, Event<WorkspaceRemoval> removals) {
    this(database, (WorkspaceRemoval removal) -> removals.fire(removal));
  }

  public Users(Database database, Consumer<WorkspaceRemoval> removals) {
    this.database = database;
    this.removals = removals;
  }

  public List<User> list(Actor actor) {
    actor.requireAdmin();
    return database.list(
        "select " + User.COLUMNS + " from app_user order by folded_name(name), id", User.READER);
  }

  public User get(Actor actor, String name) {
    actor.requireAdmin();
    return database.transaction(sql -> find(sql, name));
  }

  public User self(Actor actor) {
    return database.transaction(sql -> find(sql, actor.name()));
  }

  public User add(Actor actor, String typedName, User.Role role, String password) {
    actor.requireAdminWrite();
    actor.requireMayGrantAccess();
    String name = checkedName(typedName);
    PasswordHash hash = checkedHash(password);
    return database.transaction(
        sql -> {
          User user = insert(sql, name, role, hash).orElseThrow(Users::nameTaken);
          Audit.record(sql, actor, "user.added", name, Map.of("role", role));
          return user;
        });
  }

  /**
   * A new password, a cleared second factor, being unlinked or being disabled signs the user out
   * everywhere.
   */
  public User change(Actor actor, String name, Change change) {
    actor.requireAdminWrite();
    if (change.grantsAccess()) {
      actor.requireMayGrantAccess();
    }
    String hash = change.password() == null ? null : checkedHash(change.password()).stored();
    return database.transaction(
        sql -> {
          lockAll(sql);
          User old = find(sql, name);
          if (change.clearSecondFactor() && old.id() == actor.userId()) {
            throw Problem.forbidden(
                "Changing your own second factor takes a code. Do it under Account.");
          }
          boolean unlink = change.unlink() && old.methods().singleSignOn();
          if (unlink) {
            GroupGrants.apply(sql, old, Set.of(), false);
            sql.update(
                "update app_user set issuer = null, subject = null, by_group = false, confirmed_at = null where id = ?",
                old.id());
          }
          sql.update(
              """
          update app_user
          set role = coalesce(?, role), enabled = coalesce(?, enabled), password_hash = coalesce(?, password_hash),
            admin_by_group = admin_by_group and ?
          where id = ?
          """,
              change.role() == null ? null : change.role().toString(),
              change.enabled(),
              hash,
              change.role() != User.Role.MEMBER,
              old.id());
          requireAnAdmin(sql);
          Invitations.endIfMakerIsNoAdmin(sql, old.id());
          boolean cleared =
              change.clearSecondFactor() && SecondFactors.clear(sql, actor, old.id(), old.name());
          User changed = find(sql, name);
          if (hash != null || cleared || unlink || !changed.enabled()) {
            SignIns.endAll(sql, old.id());
          }
          Map<String, @Nullable Object> details = Records.values(changed);
          details.entrySet().removeAll(Records.values(old).entrySet());
          details
              .keySet()
              .retainAll(List.of("role", "enabled", "secondFactor", "singleSignOn", "lapsed"));
          if (hash != null) {
            details.put("passwordSet", true);
          }
          Audit.record(sql, actor, "user.changed", old.name(), details);
          return changed;
        });
  }

  /** For a ban: disables the user within the caller's transaction. */
  public static User disable(Sql sql, String name) {
    lockAll(sql);
    long id = find(sql, name).id();
    sql.update("update app_user set enabled = false where id = ?", id);
    requireAnAdmin(sql);
    SignIns.endAll(sql, id);
    Invitations.endIfMakerIsNoAdmin(sql, id);
    return find(sql, name);
  }

  /** Only a user without links. The slugs of links that are gone for good stay retired. */
  public void remove(Actor actor, String name) {
    actor.requireAdminWrite();
    database.write(
        sql -> {
          lockAll(sql);
          User user = find(sql, name);
          if (user.methods().singleSignOn() && !user.enabled()) {
            // A removed user who is still in one of the provider's groups would get a new account
            // at their next sign-in.
            actor.requireMayGrantAccess();
          }
          long id = user.id();
          // The lock holds off a link that is being given to this user.
          sql.update("select from app_user where id = ? for update", id);
          sql.update("update app_user set enabled = false where id = ?", id);
          requireAnAdmin(sql);
          if (sql.exists(
              "select from link where coalesce(team_id, owner_id) = ? and target_url <> ''", id)) {
            throw new Problem(
                409,
                "user-has-links",
                "This user owns links, or deleted ones that can still be restored. Hand them over, or disable the user instead.");
          }
          removals.accept(new WorkspaceRemoval(id, sql));
          // The keys that an admin issued to other people outlive that admin.
          sql.update(
              "update api_key set made_by_key_id = null where user_id <> ? and made_by_key_id in (select id from api_key where user_id = ?)",
              id,
              id);
          sql.update("delete from app_user where id = ?", id);
          Audit.record(sql, actor, "user.removed", user.name());
        });
  }

  /** Empty if the name is taken. Someone without a password signs in through the provider. */
  static Optional<User> insert(
      Sql sql, String name, User.Role role, @Nullable PasswordHash password) {
    return sql.one(
        "insert into app_user (name, role, password_hash) values (?, ?, ?) on conflict do nothing returning "
            + User.COLUMNS,
        User.READER,
        name,
        role.toString(),
        password == null ? null : password.stored());
  }

  static String checkedName(String typed) {
    String name = Text.line("name", Text.normal(typed), MAX_NAME_LENGTH);
    if (isNoName(name)) {
      throw Problem.invalid("name", "Give the user a name.");
    }
    return name;
  }

  /** A name is a segment of the API's paths, where these would mean something else. */
  public static boolean isNoName(String name) {
    return name.matches("\\.{0,2}");
  }

  static Problem nameTaken() {
    return Problem.conflict("name-taken", "name", "A user has this name already. Choose another.");
  }

  static PasswordHash checkedHash(String password) {
    int length = password.codePointCount(0, password.length());
    if (length < MIN_PASSWORD_LENGTH || length > MAX_PASSWORD_LENGTH) {
      throw Problem.invalid(
          "password", "Use " + MIN_PASSWORD_LENGTH + " to " + MAX_PASSWORD_LENGTH + " characters.");
    }
    return PasswordHash.of(password);
  }

  public static User find(Sql sql, String name) {
    return named(sql, name).orElseThrow(() -> Problem.notFound("There is no user of this name."));
  }

  static Optional<User> named(Sql sql, String name) {
    return Optional.of(Text.normal(name))
        .filter(typed -> !Text.hasControl(typed))
        .flatMap(
            typed ->
                sql.one(
                    "select " + User.COLUMNS + " from app_user where id = (select user_named(?))",
                    User.READER,
                    typed));
  }

  /**
   * Serialises changes to users. Without it two admins could remove each other, or one person could
   * get two accounts.
   */
  static void lockAll(Sql sql) {
    AdvisoryLock.USERS.take(sql);
  }

  private static void requireAnAdmin(Sql sql) {
    if (!sql.exists("select from app_user u where role = 'admin' and " + Actors.ACTIVE)) {
      throw new Problem(
          409, "last-admin", "This is the last admin. Make another user an admin first.");
    }
  }
}
