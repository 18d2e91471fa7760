package shortlink.job;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import shortlink.platform.problem.TooManyRequests;

/** Bounds one kind of long job on this node, so that other work still finds connections. */
public final class JobLimits {
  private static final int PER_USER = 2;

  /** Counts one job towards the limits. Close it when the job has ended. */
  public final class Permit implements AutoCloseable {
    private final long userId;

    private Permit(long userId) {
      this.userId = userId;
    }

    /** Runs one batch, once fewer than the most are running. */
    <R> R runBatch(Supplier<R> batch) {
      batches.acquireUninterruptibly();
      try {
        return batch.get();
      } finally {
        batches.release();
      }
    }

    @Override
    public void close() {
      admitted.remove(this);
    }
  }

  private final String refusalCode;
  private final String jobsName;
  private final int perNode;
  private final Semaphore batches;
  private final Set<Permit> admitted = ConcurrentHashMap.newKeySet();

  /** {@code jobsName} is what a refusal calls these jobs, in the plural. */
  public JobLimits(String refusalCode, String jobsName, int perNode, int batchesAtOnce) {
    this.refusalCode = refusalCode;
    this.jobsName = jobsName;
    this.perNode = perNode;
    this.batches = new Semaphore(batchesAtOnce, true);
  }

  public synchronized Permit admit(long userId) {
    boolean own = admitted.stream().filter(permit -> permit.userId == userId).count() == PER_USER;
    if (own || admitted.size() == perNode) {
      String cause = own ? "You have " + PER_USER + " %s running." : "Too many %s are running.";
      throw new TooManyRequests(
          refusalCode, cause.formatted(jobsName) + " Try again when one has ended.", 10);
    }
    var permit = new Permit(userId);
    admitted.add(permit);
    return permit;
  }

  /** For a job that always holds its request's thread, so that the request's bulkhead bounds it. */
  public Permit admitUncounted(long userId) {
    return new Permit(userId);
  }
}
