package shortlink.link;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import shortlink.platform.problem.Problem;

/**
 * A link that clashes with another fails its whole batch, so the batch is halved until it is found.
 */
public final class Halving {
  private Halving() {}

  /** {@code attempt} is one transaction. {@code refuse} takes each item that fails by itself. */
  public static <T> void apply(
      List<T> items, Consumer<List<T>> attempt, BiConsumer<T, Problem> refuse) {
    try {
      attempt.accept(items);
    } catch (Problem refusal) {
      if (refusal.status() != 400 && refusal.status() != 409) {
        throw refusal;
      }
      int half = items.size() / 2;
      if (half == 0) {
        refuse.accept(items.getFirst(), refusal);
      } else {
        apply(items.subList(0, half), attempt, refuse);
        apply(items.subList(half, items.size()), attempt, refuse);
      }
    }
  }
}
