package shortlink.platform.http;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/** One page of a longer list. {@code nextCursor} is null on the last. */
public record CursorPage<T>(List<T> items, @Nullable String nextCursor) {
  /** From up to {@code limit + 1} items, where the last only shows that another page follows. */
  public static <T> CursorPage<T> of(List<T> found, int limit, ToLongFunction<T> id) {
    return found.size() <= limit
        ? new CursorPage<>(found, null)
        : new CursorPage<>(
            found.subList(0, limit), String.valueOf(id.applyAsLong(found.get(limit - 1))));
  }

  /** The id in a cursor that {@link #of} made. The first page has none. */
  public static Optional<Long> lastId(@Nullable String cursor) {
    if (cursor != null && !cursor.matches("\\d{0,18}")) {
      throw Problem.invalid("cursor", "Use the nextCursor of an earlier page.");
    }
    return Optional.ofNullable(cursor).filter(id -> !id.isEmpty()).map(Long::valueOf);
  }

  public <R> CursorPage<R> map(Function<T, R> change) {
    return new CursorPage<>(items.stream().map(change).toList(), nextCursor);
  }
}
