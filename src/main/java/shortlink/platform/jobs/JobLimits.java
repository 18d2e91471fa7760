package shortlink.platform.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import shortlink.platform.problem.Problem;
import shortlink.platform.problem.TooManyRequests;

/** Bounds one kind of long job on this node, so that other work still finds connections. */
public final class JobLimits {
  private static final int PER_USER = 2;

  private final BooleanSupplier stopping;
  private final String refusalCode;
  private final String jobsName;
  private final int perNode;
  private final Semaphore batches;
  private final List<Long> users = new ArrayList<>();

  /** {@code jobsName} is what a refusal calls these jobs, in the plural. */
  public JobLimits(
      BooleanSupplier stopping,
      String refusalCode,
      String jobsName,
      int perNode,
      int batchesAtOnce) {
    this.stopping = stopping;
    this.refusalCode = refusalCode;
    this.jobsName = jobsName;
    this.perNode = perNode;
    this.batches = new Semaphore(batchesAtOnce, true);
  }

  /** Admits a job, which must call {@link #release} when it ends. */
  public synchronized void admit(long userId) {
    boolean own = Collections.frequency(users, userId) == PER_USER;
    if (own || users.size() == perNode) {
      String cause = own ? "You have " + PER_USER + " %s running." : "Too many %s are running.";
      throw new TooManyRequests(
          refusalCode, cause.formatted(jobsName) + " Try again when one has ended.", 10);
    }
    users.add(userId);
  }

  public synchronized void release(long userId) {
    users.remove(Long.valueOf(userId));
  }

  /** Runs one batch of a job when its turn comes. It fails if the node is stopping. */
  public <R> R runBatch(Supplier<R> batch) {
    batches.acquireUninterruptibly();
    try {
      if (stopping.getAsBoolean()) {
        throw new Problem(503, "unavailable", "The server was shut down.");
      }
      return batch.get();
    } finally {
      batches.release();
    }
  }
}
