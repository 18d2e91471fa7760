package shortlink.idempotency;

import java.util.UUID;

/** What a request turns out to be. */
public sealed interface Attempt {
  /** The caller does the work, and must then finish, release or abandon this claim. */
  record First(RequestKey key, UUID claim) implements Attempt {}

  /** The work is done already, and this was its answer. */
  record Repeat(String answer) implements Attempt {
    @Override
    public String toString() {
      return "Repeat";
    }
  }
}
