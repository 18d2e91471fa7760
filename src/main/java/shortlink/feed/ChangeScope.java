package shortlink.feed;

import java.util.function.Function;
import shortlink.platform.postgres.Sql;

/** The transactions of one change. Only {@link Changes} makes one, so none can miss its wait. */
public final class ChangeScope {
  /** Runs a scope's steps. A job's runner tries each again after a stall. */
  public interface Runner {
    <T> T transaction(Function<Sql, T> work);

    default void retrying(Runnable step) {
      step.run();
    }
  }

  private final Runner runner;
  private volatile boolean touchesCopies;
  private volatile boolean committedAChange;

  ChangeScope(Runner runner) {
    this.runner = runner;
  }

  public <T> T transaction(Function<Sql, T> work) {
    T result = runner.transaction(work);
    committedAChange = touchesCopies;
    return result;
  }

  /**
   * Records that the work has read or changed something that nodes may cache, so the scope must
   * wait.
   */
  public void touchCopies() {
    touchesCopies = true;
  }

  boolean touchesCopies() {
    return touchesCopies;
  }

  boolean hasCommittedAChange() {
    return committedAChange;
  }
}
