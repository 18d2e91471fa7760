package shortlink.account;

import static java.util.stream.Collectors.toUnmodifiableMap;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * The admins' API keys and sign-ins as of a second ago. They let admins read the metrics, the
 * status and the System page while PostgreSQL is down, which is when they need to.
 */
@Singleton
public class RememberedKeys {
  /** Bounds the memory. The newest sign-ins are the ones in use. */
  private static final int MAX_SIGN_INS = 2_000;

  /** {@code until} is when the key expires or its user lapses, which an outage must not put off. */
  private record Remembered(Actor admin, @Nullable Instant until) {}

  private final Database database;
  private final ApiKeys keys;
  private final SignIns signIns;
  private final Clock clock;
  private volatile Map<String, Remembered> adminsByKeyHash = Map.of();
  private volatile Map<String, SignIns.SignIn> signInsByTokenHash = new ConcurrentHashMap<>();

  @Inject
  RememberedKeys(Database database, ApiKeys keys, SignIns signIns, Clock clock) {
    this.database = database;
    this.keys = keys;
    this.signIns = signIns;
    this.clock = clock;
  }

  /** In an outage, an admin's key from just before it still counts. */
  public Optional<Actor> authenticate(String key) {
    try {
      return keys.authenticate(key);
    } catch (Problem problem) {
      if (!problem.isUnavailable()) {
        throw problem;
      }
      return Optional.ofNullable(adminsByKeyHash.get(ApiKeys.hash(key)))
          .filter(known -> known.until() == null || known.until().isAfter(clock.instant()))
          .map(Remembered::admin);
    }
  }

  /** Asks PostgreSQL, and notes the answer so that a sign-in of the last second is known too. */
  public Optional<SignIns.SignIn> findSignIn(String token) {
    Optional<SignIns.SignIn> found = signIns.find(token);
    signInsByTokenHash.compute(
        SignIns.hash(token),
        (hash, old) -> found.filter(signIn -> signIn.actor().admin()).orElse(null));
    return found;
  }

  /** An admin's sign-in from just before the outage. */
  public Optional<SignIns.SignIn> recallSignIn(String token) {
    return Optional.ofNullable(signInsByTokenHash.get(SignIns.hash(token)))
        .filter(signIn -> signIn.expiresAt().isAfter(clock.instant()));
  }

  void watch(@Observes @Priority(10) NodeStarted started, Scheduler scheduler) {
    reload();
    scheduler.every(Duration.ofSeconds(1), "admin-keys", this::reload);
  }

  void reload() {
    signInsByTokenHash = new ConcurrentHashMap<>(signIns.ofAdmins(MAX_SIGN_INS));
    adminsByKeyHash =
        database
            .list(
                ApiKeys.CURRENT + "and u.role = 'admin' and k.team_id is null and " + Actors.ACTIVE,
                row ->
                    Map.entry(
                        row.getString(1),
                        new Remembered(
                            ApiKeys.actor(row), Sql.optionalInstant(row, "works_until"))))
            .stream()
            .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
