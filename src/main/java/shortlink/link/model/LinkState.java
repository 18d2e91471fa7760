package shortlink.link.model;

import java.time.Instant;
import shortlink.platform.json.TextValue;
import shortlink.platform.postgres.Condition;
import shortlink.platform.text.Text;

/**
 * Whether a link works, and if not, why. It follows from the link's fields and the time, and is
 * never stored. The rule stands here in Java, for one link, and in SQL, to find links; a test holds
 * the two together.
 */
public enum LinkState implements TextValue {
  ACTIVE,
  SCHEDULED,
  DISABLED,
  EXPIRED,
  USED_UP,
  DELETED;

  public static LinkState named(String name) {
    return Text.choice("state", name, values());
  }

  public static LinkState of(Link link, Instant now) {
    if (link.isDeleted()) {
      return DELETED;
    }
    return link.isBanned()
        ? DISABLED
        : of(link.limits(), link.limits().isUsedUpBy(link.clicks().uses()), now);
  }

  /**
   * Of a link that is neither deleted nor banned. It works from the instant it starts, and no
   * longer at the instant it expires.
   */
  public static LinkState of(Limits limits, boolean usedUp, Instant now) {
    if (!limits.enabled()) {
      return DISABLED;
    }
    if (limits.expiresAt() != null && !now.isBefore(limits.expiresAt())) {
      return EXPIRED;
    }
    if (usedUp) {
      return USED_UP;
    }
    return limits.startsAt() != null && now.isBefore(limits.startsAt()) ? SCHEDULED : ACTIVE;
  }

  /** True of the link {@code l} in this state, in a form that the partial indexes serve. */
  public Condition condition(Instant now) {
    Condition enabled = isLive().and("l.enabled and l.ban_reason is null");
    Condition unexpired = enabled.and(isExpired(now).not());
    Condition usable = unexpired.and(isUsedUp().not());
    Condition scheduled = Condition.of("l.starts_at > ?", now);
    return switch (this) {
      // Without a target, only the slug is left of the link.
      case DELETED -> Condition.of("l.deleted_at is not null and l.target_url <> ''");
      case DISABLED -> isLive().and("(not l.enabled or l.ban_reason is not null)");
      case EXPIRED -> enabled.and(isExpired(now));
      case USED_UP -> unexpired.and(isUsedUp());
      case SCHEDULED -> usable.and(scheduled);
      case ACTIVE -> usable.and(scheduled.not());
    };
  }

  public static Condition isLive() {
    return Condition.of("l.deleted_at is null");
  }

  public static Condition isExpired(Instant now) {
    return Condition.of("l.expires_at <= ?", now);
  }

  public static Condition isUsedUp() {
    return Condition.of("l.max_clicks is not null and l.uses >= l.max_clicks");
  }

  /** The name in the API, such as {@code used-up}. */
  @Override
  public String toString() {
    return Text.word(this);
  }
}
