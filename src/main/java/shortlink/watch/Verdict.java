package shortlink.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.url.TargetUrl;

/**
 * What is known of a link's targets. A link is called broken only on evidence that is hard to get
 * by accident.
 *
 * @param state {@code ok}, {@code broken} or {@code unknown}
 * @param suspicion null unless the last check failed
 */
record Verdict(String state, @Nullable Suspicion suspicion) {
  static final Verdict UNKNOWN = new Verdict("unknown", null);

  private static final Verdict OK = new Verdict("ok", null);
  private static final String BROKEN = "broken";

  /** Failed checks that are closer together count as one. */
  private static final Duration APART = Duration.ofMinutes(10);

  /** Two checks that find the page gone add up to this, and so do any three failures. */
  private static final int STRIKES_TO_BREAK = 6;

  /**
   * One target's run of failed checks.
   *
   * @param target its digest
   * @param strikes the weight of those checks together
   */
  record Suspicion(String target, int strikes, Instant since, Instant struckAt) {}

  /**
   * How other hosts have fared since a target began to fail. Each host counts once, so one dead
   * site with many links is not "most checks".
   *
   * @param workedLongAfter whether a host worked half a day later, which shows that the fault is
   *     not ours after all
   */
  record Surroundings(int failedHosts, int workingHosts, boolean workedLongAfter) {
    boolean faultIsOurs() {
      return failedHosts >= 3 && failedHosts > workingHosts && !workedLongAfter;
    }
  }

  boolean isBroken() {
    return state.equals(BROKEN);
  }

  boolean suspects(TargetUrl target) {
    return suspicion != null && suspicion.target().equals(Digests.of(target.text()));
  }

  /** A failure that is not yet confirmed is checked again sooner. */
  Duration untilNextCheck() {
    return suspicion == null || isBroken() ? Duration.ofDays(1) : Duration.ofHours(1);
  }

  Verdict after(Finding finding, Instant now, Function<Instant, Surroundings> surroundingsSince) {
    if (!finding.kind().fails()) {
      return finding.kind() == Finding.Kind.WORKS ? OK : UNKNOWN;
    }
    int weight = STRIKES_TO_BREAK / (finding.kind() == Finding.Kind.GONE ? 2 : 3);
    Suspicion before = suspicion;
    if (before == null || !suspects(finding.target())) {
      // A broken link stays so while any of its targets fails.
      return new Verdict(
          isBroken() ? BROKEN : UNKNOWN.state,
          new Suspicion(Digests.of(finding.target().text()), weight, now, now));
    }
    if (isBroken()
        || now.isBefore(before.struckAt().plus(APART))
        || surroundingsSince.apply(before.since()).faultIsOurs()) {
      return this;
    }
    int strikes = before.strikes() + weight;
    return new Verdict(
        strikes >= STRIKES_TO_BREAK ? BROKEN : state,
        new Suspicion(before.target(), strikes, before.since(), now));
  }
}
