package shortlink.event;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Flat;

/**
 * A user's subscription to some events. With a {@code url} it is also a webhook.
 *
 * @param headerNames of its {@link ReceiverHeaders}
 * @param key the name of the API key that made it, and with which it ends
 */
public record Subscription(
    UUID id,
    String owner,
    @Flat.Inline Request request,
    List<String> headerNames,
    @Nullable String key,
    Instant createdAt,
    @Nullable Instant expiresAt,
    @Flat.Inline Progress progress)
    implements Flat {

  public @Nullable String url() {
    return request.url();
  }

  /**
   * How a webhook is getting on. Without a URL it never fails or pauses.
   *
   * @param state {@code active}, {@code failing}, {@code paused} or {@code ended}
   * @param notice why it is paused or has ended
   * @param waiting the events that the receiver does not have yet
   * @param nextTryAt set while it is failing
   */
  public record Progress(
      String state,
      @Nullable String notice,
      long waiting,
      @Nullable Instant failingSince,
      @Nullable String failingEventId,
      @Nullable Instant nextTryAt) {}

  /**
   * What a user asks for. A blank part counts as absent.
   *
   * @param team a team's name, {@link Team#OWN}, or null for all that the owner may see
   */
  public record Request(
      List<String> types, @Nullable String team, @Nullable String tag, @Nullable String url) {}

  /** A subscription with its secret, which is shown only when it is new. */
  public record Issued(@Flat.Inline Subscription subscription, String secret) implements Flat {
    @Override
    public String toString() {
      return "Issued[" + subscription.id() + "]";
    }
  }
}
