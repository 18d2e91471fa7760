package shortlink.job;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/** A job that this node has started. */
public final class StartedJob {
  private final UUID id;
  private final CompletableFuture<Optional<Problem>> ended = new CompletableFuture<>();

  StartedJob(UUID id) {
    this.id = id;
  }

  public UUID id() {
    return id;
  }

  /** Waits for the end, and returns the cause if the job failed. */
  public Optional<Problem> await() {
    return ended.join();
  }

  /** Waits for a second at most, which spares a small job its progress bar. */
  public void awaitBriefly() {
    ended.copy().completeOnTimeout(Optional.empty(), 1, TimeUnit.SECONDS).join();
  }

  void end(@Nullable Problem failure) {
    ended.complete(Optional.ofNullable(failure));
  }
}
