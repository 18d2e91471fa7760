package shortlink.abuse;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Database;

/**
 * Lets each solution through once. Spent ones are kept in PostgreSQL, because Redis may be down,
 * wiped or evicting.
 */
@Singleton
class Captchas {
  private final Challenges challenges;
  private final Database database;
  private final Clock clock;

  @Inject
  Captchas(Challenges challenges, Database database, Clock clock) {
    this.challenges = challenges;
    this.database = database;
    this.clock = clock;
  }

  /** Spends the solution, or throws {@link CaptchaRequired}. */
  void require(@Nullable String solution) {
    if (solution == null || challenges.check(solution).filter(this::spend).isEmpty()) {
      throw new CaptchaRequired(challenges.issue());
    }
  }

  String challenge() {
    return Json.text(challenges.issue());
  }

  private boolean spend(Challenges.Solved solved) {
    return database.transaction(
        sql -> {
          // Deleted well after they expire, in case another node's clock is behind.
          sql.update(
              "delete from spent_captcha where expires_at < ?",
              clock.instant().minus(Challenges.LIFE));
          return sql.update(
                  "insert into spent_captcha values (?, ?) on conflict do nothing",
                  solved.challenge(),
                  solved.expiresAt())
              == 1;
        });
  }
}
