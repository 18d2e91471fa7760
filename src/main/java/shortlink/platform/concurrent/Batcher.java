package shortlink.platform.concurrent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;

/**
 * Combines the calls of many threads into batches, so that they share one round trip to a store.
 * The first caller runs the batch, and later callers join the next one. A batch therefore starts
 * after each of its calls was made, and each key has at most one batch running.
 *
 * @param <K> what the items of one batch have in common
 */
public final class Batcher<K, T, R> {
  private final Map<K, Batch> lastByKey = new HashMap<>();
  private final BiFunction<K, List<T>, List<R>> work;

  private final class Batch {
    final List<T> items = new ArrayList<>();
    final CompletableFuture<List<R>> results = new CompletableFuture<>();
    boolean begun;
  }

  /** {@code work} answers in the order of the items, and must end in bounded time. */
  public Batcher(BiFunction<K, List<T>, List<R>> work) {
    this.work = work;
  }

  /** Blocks until the item's batch has run, and throws whatever that batch threw. */
  public R call(K key, T item) {
    Batch before;
    Batch batch;
    int index;
    synchronized (this) {
      before = lastByKey.get(key);
      batch = before == null || before.begun ? new Batch() : before;
      lastByKey.put(key, batch);
      index = batch.items.size();
      batch.items.add(item);
    }
    if (index == 0) {
      if (before != null) {
        before.results.exceptionally(failure -> List.of()).join();
      }
      run(key, batch);
    }
    try {
      return batch.results.join().get(index);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void run(K key, Batch batch) {
    synchronized (this) {
      batch.begun = true;
    }
    try {
      batch.results.complete(work.apply(key, batch.items));
    } catch (RuntimeException | Error failure) {
      batch.results.completeExceptionally(failure);
    }
    synchronized (this) {
      lastByKey.remove(key, batch);
    }
  }
}
