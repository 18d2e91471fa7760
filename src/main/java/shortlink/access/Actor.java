package shortlink.access;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * The user behind a request, and the one class that decides what the request may do.
 *
 * @param admin false for an admin's key that is limited to a team
 * @param roles by workspace: the user's own, which has their id, and their teams
 * @param key the API key that was used, or null in the dashboard
 */
public record Actor(
    long userId, String name, boolean admin, Map<Long, TeamRole> roles, @Nullable Key key) {
  /** The limits of an API key. */
  public record Key(
      long id, boolean canWrite, @Nullable Long teamId, @Nullable Instant expiresAt) {}

  /** A user with those roles in teams, restricted to the key's team if it has one. */
  public static Actor of(
      long userId, String name, boolean admin, Map<Long, TeamRole> teams, @Nullable Key key) {
    var roles = new TreeMap<>(teams);
    roles.put(userId, TeamRole.MANAGER);
    return new Actor(userId, name, admin, roles, key).limitedTo(key == null ? null : key.teamId());
  }

  /** The same user with nothing but their role in that team. Null changes nothing. */
  public Actor limitedTo(@Nullable Long teamId) {
    if (teamId == null) {
      return this;
    }
    TeamRole role = admin ? TeamRole.MANAGER : roles.get(teamId);
    return new Actor(userId, name, false, role == null ? Map.of() : Map.of(teamId, role), key);
  }

  public @Nullable Long keyId() {
    return key == null ? null : key.id();
  }

  /** The team that the request's key is limited to. */
  public @Nullable Long keyTeamId() {
    return key == null ? null : key.teamId();
  }

  /** When the request's key expires, and with it all that it makes. Null means never. */
  public @Nullable Instant keyExpiry() {
    return key == null ? null : key.expiresAt();
  }

  /** Links made by the public are in no workspace, so only admins have a role for them. */
  public boolean has(TeamRole role, @Nullable Long workspaceId) {
    TeamRole held = workspaceId == null ? null : roles.get(workspaceId);
    return admin || (held != null && held.compareTo(role) >= 0);
  }

  /** Only an admin may change or restore a banned link. */
  public boolean mayEditLink(@Nullable Long workspaceId, boolean banned) {
    return has(TeamRole.EDITOR, workspaceId) && (admin || !banned);
  }

  public boolean sees(@Nullable Long workspaceId) {
    return has(TeamRole.VIEWER, workspaceId);
  }

  /** The workspaces in which the actor has that role. Empty for an admin, who has it in all. */
  public Optional<List<Long>> workspaces(TeamRole role) {
    return admin
        ? Optional.empty()
        : Optional.of(roles.keySet().stream().filter(id -> has(role, id)).toList());
  }

  /**
   * Whether the actor may see a job, a subscription or a report that this user made through a key
   * with that limit.
   */
  public boolean seesWorkOf(long makerId, @Nullable Long makersKeyTeamId) {
    return admin
        || (makerId == userId
            && (keyTeamId() == null || Objects.equals(keyTeamId(), makersKeyTeamId)));
  }

  public void require(TeamRole role, @Nullable Long workspaceId) {
    if (!has(role, workspaceId)) {
      throw Problem.forbidden(
          "Only " + (role == TeamRole.EDITOR ? "an " : "a ") + role + " of the team can do this.");
    }
  }

  public void requireWrite() {
    if (key != null && !key.canWrite()) {
      throw Problem.forbidden("This API key is read-only. Use a read-write key.");
    }
  }

  public void requireAdmin() {
    if (!admin) {
      throw Problem.forbidden("Only an admin can do this.");
    }
  }

  public void requireAdminWrite() {
    requireAdmin();
    requireWrite();
  }

  /**
   * Refuses a key that expires, for a change that lets someone in or gives them rights. Such a
   * change would outlive the key, unlike those that use {@link #limitExpiry}.
   */
  public void requireMayGrantAccess() {
    if (keyExpiry() != null) {
      throw Problem.forbidden(
          "This API key expires at "
              + keyExpiry()
              + ", and cannot give anyone access that lasts longer. Use the dashboard, or a key without an expiry.");
    }
  }

  /**
   * The expiry of something that this request makes, which may not outlive the request's key. Null
   * means never.
   */
  public @Nullable Instant limitExpiry(@Nullable Instant wanted, Instant now) {
    if (wanted != null && !wanted.isAfter(now)) {
      throw Problem.invalid("expiresAt", "Use a time in the future.");
    }
    Instant most = keyExpiry();
    if (most != null && wanted != null && wanted.isAfter(most)) {
      throw Problem.forbidden(
              "This API key expires at " + most + ", and cannot make anything that lasts longer.")
          .at("expiresAt");
    }
    return wanted == null ? most : wanted;
  }
}
