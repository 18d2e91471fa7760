package shortlink.cache;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import shortlink.feed.Position;
import shortlink.link.lookup.CachedLink;
import shortlink.platform.settings.Settings;

/** How long copies live. Freshness does not rest on it: it only lets unused copies go. */
@Singleton
class Ttl {
  private static final Duration OF_A_MISS = Duration.ofSeconds(30);

  private final Duration ofALink;

  @Inject
  Ttl(Settings settings) {
    ofALink = settings.cacheTtl;
  }

  /** Between 80% and 100% of the TTL, so that links cached together do not expire together. */
  Copy newCopy(Optional<CachedLink> link, Position position) {
    long millis = of(link).toMillis();
    return copy(
        link,
        position,
        Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis * 4 / 5, millis + 1)));
  }

  Copy copy(Optional<CachedLink> link, Position position, Duration left) {
    long expiresAt = System.nanoTime() + Math.min(left.toNanos(), of(link).toNanos());
    return new Copy(link, position, expiresAt - of(link).toNanos() / 5, expiresAt);
  }

  private Duration of(Optional<CachedLink> link) {
    return link.isPresent() || ofALink.compareTo(OF_A_MISS) < 0 ? ofALink : OF_A_MISS;
  }
}
