package shortlink.platform.outbound;

import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.problem.Problem;

/**
 * A pool of the threads that make outbound requests. Each kind of work has its own, so that none
 * can starve another.
 */
public final class Workers {
  private static final Logger LOG = Logger.getLogger(Workers.class.getName());

  private final Scheduler scheduler;
  private final String name;
  private final Semaphore free;

  public Workers(Scheduler scheduler, String name, int size) {
    this.scheduler = scheduler;
    this.name = name;
    this.free = new Semaphore(size);
  }

  public int free() {
    return free.availablePermits();
  }

  /**
   * False, at once, if every thread is taken. The work should hold a lease, so that it is taken up
   * again if it fails.
   */
  public boolean start(Runnable work) {
    if (!free.tryAcquire()) {
      return false;
    }
    try {
      scheduler.once(name, () -> run(work));
    } catch (RuntimeException | Error noThread) {
      free.release();
      throw noThread;
    }
    return true;
  }

  private void run(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException failure) {
      boolean explained =
          scheduler.isStopping() || (failure instanceof Problem problem && problem.isUnavailable());
      if (!explained) {
        LOG.log(Level.SEVERE, "The job " + name + " failed and will be tried again.", failure);
      }
    } finally {
      free.release();
    }
  }
}
