package shortlink.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import shortlink.launcher.DataFolder;
import shortlink.platform.text.Secrets;

/** Names, folders and threads for tests. */
public final class Fixtures {
  private static final Deque<AutoCloseable> AT_EXIT = new ConcurrentLinkedDeque<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Fixtures::closeAll));
  }

  private Fixtures() {}

  /** Lower case and unused, since tests share one service. */
  public static String unique(String prefix) {
    return prefix + "-" + Secrets.base62(8).toLowerCase(Locale.ROOT);
  }

  /** Removed when the tests end. Its name has a space, as users' folders do. */
  public static Path folder() {
    Path folder = io(() -> Files.createTempDirectory("shortlink test"));
    atExit(() -> DataFolder.remove(folder));
    return folder;
  }

  /** Closes in reverse order, so that a failed or interrupted run leaves no server behind. */
  public static void atExit(AutoCloseable resource) {
    AT_EXIT.push(resource);
  }

  /** Runs the task that many times, each on its own thread, all released together. */
  public static <T> List<T> together(int count, IntFunction<T> task) {
    var gate = new Phaser(count);
    var results = new ArrayList<CompletableFuture<T>>();
    try (var threads = Executors.newFixedThreadPool(count)) {
      for (int i = 0; i < count; i++) {
        int index = i;
        results.add(
            CompletableFuture.supplyAsync(
                () -> {
                  gate.arriveAndAwaitAdvance();
                  return task.apply(index);
                },
                threads));
      }
    }
    return results.stream().map(CompletableFuture::join).toList();
  }

  public static <T> T io(Callable<T> work) {
    try {
      return work.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static void closeAll() {
    for (AutoCloseable resource : AT_EXIT) {
      try {
        resource.close();
      } catch (Exception e) {
        System.err.println("Could not clean up: " + e);
      }
    }
  }
}
