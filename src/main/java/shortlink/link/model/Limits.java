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
