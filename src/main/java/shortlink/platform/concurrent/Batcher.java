package shortlink.platform.concurrent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;

/**
 * Combines the calls of many threads into batches, so that they share one round trip to a store. A
 * batch starts after each of its calls was made, and each key has at most one batch running.
 *
 * @param <K> what the items of one batch have in common
 */
public final class Batcher<K, T, R> {
  /** The calls that have no answer yet, oldest first. A key is here while a thread works for it. */
  private final Map<K, List<Call<T, R>>> unanswered = new HashMap<>();

  private final Executor threads;
  private final BiFunction<K, List<T>, List<R>> work;

  private record Call<T, R>(T item, CompletableFuture<R> result) {}

  /** {@code work} answers in the order of the items, and must end in bounded time. */
  public Batcher(Executor threads, BiFunction<K, List<T>, List<R>> work) {
    this.threads = threads;
    this.work = work;
  }

  /** What is chained to the result runs on the batch's thread, so it must not block. */
  public synchronized CompletableFuture<R> submit(K key, T item) {
    var call = new Call<>(item, new CompletableFuture<R>());
    unanswered.computeIfAbsent(key, this::startWork).add(call);
    return call.result();
  }

  /** Blocks until there is a result, and throws whatever its batch threw. */
  public static <R> R await(CompletableFuture<R> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Lets every caller go at once. Their batches still run. */
  public void failAll(RuntimeException failure) {
    List<Call<T, R>> calls;
    synchronized (this) {
      calls = unanswered.values().stream().flatMap(List::stream).toList();
    }
    calls.forEach(call -> call.result().completeExceptionally(failure));
  }

  private List<Call<T, R>> startWork(K key) {
    var calls = new ArrayList<Call<T, R>>();
    threads.execute(() -> runAll(key, calls));
    return calls;
  }

  private void runAll(K key, List<Call<T, R>> calls) {
    List<Call<T, R>> batch = next(key, calls, 0);
    while (!batch.isEmpty()) {
      run(key, batch);
      batch = next(key, calls, batch.size());
    }
  }

  private synchronized List<Call<T, R>> next(K key, List<Call<T, R>> calls, int answered) {
    calls.subList(0, answered).clear();
    if (calls.isEmpty()) {
      unanswered.remove(key);
    }
    return List.copyOf(calls);
  }

  private void run(K key, List<Call<T, R>> batch) {
    try {
      List<R> results = work.apply(key, batch.stream().map(Call::item).toList());
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).result().complete(results.get(i));
      }
    } catch (RuntimeException | Error failure) {
      batch.forEach(call -> call.result().completeExceptionally(failure));
    }
  }
}
