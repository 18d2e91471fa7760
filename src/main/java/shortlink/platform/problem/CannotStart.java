package shortlink.platform.problem;

/**
 * Stops the start with one line that tells the operator what to change. It never holds a secret.
 */
public final class CannotStart extends RuntimeException {
  public CannotStart(String line) {
    super(line, null, false, false);
  }
}
