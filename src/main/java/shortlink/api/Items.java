package shortlink.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list as the API answers it. */
public record Items<T>(List<T> items) {
  /** One page of a longer list. {@code nextCursor} is null on the last. */
  public record Page<T>(List<T> items, @Nullable String nextCursor) {}
}
