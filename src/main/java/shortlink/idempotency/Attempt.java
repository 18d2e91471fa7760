package shortlink.idempotency;

import shortlink.platform.postgres.Lease;

/** Whether a request is the first with its key, or a repeat. */
public sealed interface Attempt {
  /** The caller does the work, and must then finish, release or abandon this claim. */
  record First(RequestKey key, Lease lease) implements Attempt {}

  /** The work is done already, and this was its answer. */
  record Repeat(String answer) implements Attempt {
    @Override
    public String toString() {
      return "Repeat";
    }
  }
}
