package shortlink.platform;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a longer list. {@code nextCursor} is null on the last. */
public record CursorPage<T>(List<T> items, @Nullable String nextCursor) {
  public <R> CursorPage<R> map(Function<T, R> change) {
    return new CursorPage<>(items.stream().map(change).toList(), nextCursor);
  }
}
