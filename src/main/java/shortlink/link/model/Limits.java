package shortlink.link.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import shortlink.account.PasswordHash;

/** The fields of a link that say when it works, and for whom. */
public record Limits(
    boolean enabled,
    @Nullable Instant startsAt,
    @Nullable Instant expiresAt,
    @Nullable Long maxClicks,
    @Nullable String passwordHash) {
  /** A link works from the instant it starts, and no longer at the instant it expires. */
  public LinkState stateAt(Instant now, boolean usedUp) {
    if (!enabled) {
      return LinkState.DISABLED;
    }
    if (expiresAt != null && !now.isBefore(expiresAt)) {
      return LinkState.EXPIRED;
    }
    if (usedUp) {
      return LinkState.USED_UP;
    }
    return startsAt != null && now.isBefore(startsAt) ? LinkState.SCHEDULED : LinkState.ACTIVE;
  }

  public boolean isUsedUpBy(long uses) {
    return maxClicks != null && uses >= maxClicks;
  }

  public @Nullable PasswordHash password() {
    return passwordHash == null ? null : new PasswordHash(passwordHash);
  }

  @Override
  public String toString() {
    return "Limits[hidden]";
  }
}
