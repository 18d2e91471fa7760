package shortlink.redirect;

import com.ibm.icu.util.ULocale;
import java.time.Instant;
import java.util.List;
import java.util.function.IntUnaryOperator;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.LinkState;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.Rule;
import shortlink.link.model.RuleCondition;
import shortlink.link.model.SplitTarget;
import shortlink.platform.text.Percent;
import shortlink.qr.ScanMarker;
import shortlink.url.PathForwarding;
import shortlink.url.TargetUrl;

/**
 * What a visit to a link gets. It follows from the {@link CachedLink} alone, so every level of the
 * cache gives the same.
 */
sealed interface Decision {
  /**
   * {@code destination} is the target as the link has it; {@code location} may add the visitor's
   * path and query.
   */
  record Redirect(int status, TargetUrl destination, TargetUrl location) implements Decision {}

  /** No redirect, and nothing about the target. */
  enum Stop implements Decision {
    NOT_YET,
    GONE,
    BAD_PATH,
    ASK_PASSWORD,
    /**
     * Only a person may spend one of a limited link's clicks. A mail scanner can pass for one, so
     * the only click of a one-time link always takes a press of the button.
     */
    ASK_TO_CONTINUE
  }

  /** {@code dice} gives a random number below its argument. */
  static Decision of(CachedLink link, Visit visit, Instant now, IntUnaryOperator dice) {
    RedirectPolicy policy = link.policy();
    LinkState state = LinkState.of(policy.limits(), link.usedUp(), now);
    if (state != LinkState.ACTIVE) {
      return state == LinkState.SCHEDULED ? Stop.NOT_YET : Stop.GONE;
    }
    boolean confirmed = visit.kind() == Visit.Kind.CONFIRMED;
    Long limit = policy.limits().maxClicks();
    if (!confirmed && policy.limits().password() != null) {
      return Stop.ASK_PASSWORD;
    }
    if (!confirmed
        && limit != null
        && (limit == 1 || visit.kind() == Visit.Kind.PEEK || visit.agent().bot())) {
      return Stop.ASK_TO_CONTINUE;
    }
    TargetUrl destination = destination(policy, visit, now, dice);
    String query = policy.forwardQuery() ? ScanMarker.strip(visit.query()) : null;
    TargetUrl location =
        policy.forwardPath()
            ? PathForwarding.apply(destination, visit.rest()).orElse(null)
            : destination;
    if (location == null) {
      return Stop.BAD_PATH;
    }
    if (query != null && !query.isEmpty()) {
      TargetUrl base = policy.replaceQuery() ? location.withoutParametersOf(query) : location;
      location = base.withQuery(Percent.encode(query));
    }
    return new Redirect(confirmed ? 303 : policy.permanent() ? 301 : 302, destination, location);
  }

  private static TargetUrl destination(
      RedirectPolicy policy, Visit visit, Instant now, IntUnaryOperator dice) {
    if (!policy.rules().isEmpty()) {
      String language = visit.language();
      for (Rule rule : policy.rules()) {
        if (rule.conditions().stream()
            .allMatch(condition -> holds(condition, visit, language, now))) {
          return rule.targetUrl();
        }
      }
    }
    return policy.split().isEmpty() ? policy.targetUrl() : draw(policy.split(), dice);
  }

  private static boolean holds(RuleCondition condition, Visit visit, String language, Instant now) {
    return switch (condition) {
      case RuleCondition.Device device -> visit.agent().is(device.value());
      case RuleCondition.Language wanted -> isWithin(language, wanted.value());
      case RuleCondition.Country country -> visit.country().equals(country.value());
      case RuleCondition.Query query -> visit.hasParameter(query.name(), query.wanted());
      case RuleCondition.From from -> from.holdsAt(now);
      case RuleCondition.Until until -> until.holdsAt(now);
    };
  }

  /**
   * Whether the visitor's language tag has every subtag of the rule's. A browser may leave out the
   * script, as in {@code zh-TW}, or put it before the region, as in {@code zh-Hant-HK}.
   */
  private static boolean isWithin(String language, String wanted) {
    if ((language + "-").regionMatches(true, 0, wanted + "-", 0, wanted.length() + 1)) {
      return true;
    }
    if (!language.regionMatches(true, 0, wanted, 0, 2)) {
      return false;
    }
    ULocale rule = ULocale.forLanguageTag(wanted);
    ULocale visitor = ULocale.forLanguageTag(language);
    return rule.getLanguage().equals(visitor.getLanguage())
        && rule.getVariant().isEmpty()
        && (rule.getCountry().isEmpty() || rule.getCountry().equals(visitor.getCountry()))
        && (rule.getScript().isEmpty()
            || rule.getScript().equals(ULocale.addLikelySubtags(visitor).getScript()));
  }

  private static TargetUrl draw(List<SplitTarget> split, IntUnaryOperator dice) {
    int left = dice.applyAsInt(split.stream().mapToInt(SplitTarget::weight).sum());
    for (SplitTarget branch : split) {
      left -= branch.weight();
      if (left < 0) {
        return branch.targetUrl();
      }
    }
    throw new IllegalArgumentException("The dice gave a number that is too large.");
  }
}
