package shortlink.platform.payara;

import org.glassfish.grizzly.Transport;
import org.glassfish.grizzly.memory.HeapMemoryManager;

/**
 * Grizzly cuts each request thread's buffers from blocks of 64 KB, and a busy thread keeps several
 * of them alive. With hundreds of threads, that would leave no room beside a full near cache.
 */
final class ThreadBuffers {
  private static final int BLOCK_BYTES = 8 * 1024;

  private ThreadBuffers() {}

  /** No option of Payara's sets the size. */
  static void shrink(Object transport) {
    ((Transport) transport).setMemoryManager(new HeapMemoryManager(BLOCK_BYTES));
  }
}
