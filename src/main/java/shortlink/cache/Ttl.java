package shortlink.cache;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import shortlink.feed.Position;
import shortlink.link.lookup.Cached;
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
  Copy newCopy(Optional<Cached> content, Position position) {
    long millis = of(content).toMillis();
    return copy(
        content,
        position,
        Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis * 4 / 5, millis + 1)));
  }

  Copy copy(Optional<Cached> content, Position position, Duration left) {
    long expiresAt = System.nanoTime() + Math.min(left.toNanos(), of(content).toNanos());
    return new Copy(content, position, expiresAt - of(content).toNanos() / 5, expiresAt);
  }

  private Duration of(Optional<Cached> content) {
    return content.isPresent() || ofALink.compareTo(OF_A_MISS) < 0 ? ofALink : OF_A_MISS;
  }
}
