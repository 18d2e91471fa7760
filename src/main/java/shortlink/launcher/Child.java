package shortlink.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A server process, recorded in a file so that the next launcher can stop it should this one be
 * killed. It has a process group of its own: Ctrl-C must not stop PostgreSQL before the last clicks
 * are written.
 */
public final class Child {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration POLL = Duration.ofMillis(25);

  private final ProcessHandle process;
  private final Path record;
  private final String stopSignal;

  private Child(ProcessHandle process, Path record, String stopSignal) {
    this.process = process;
    this.record = record;
    this.stopSignal = stopSignal;
  }

  public static Child start(ProcessBuilder builder, Path record, String stopSignal)
      throws IOException {
    var command =
        new ArrayList<>(
            Programs.find("setsid").isPresent()
                ? List.of("setsid")
                : List.of("perl", "-e", "setpgrp; exec @ARGV"));
    command.addAll(builder.command());
    ProcessHandle process = builder.command(command).start().toHandle();
    Files.writeString(
        record, process.pid() + " " + startOf(process).getEpochSecond() + " " + stopSignal);
    return new Child(process, record, stopSignal);
  }

  /**
   * The recorded process, if it still runs. Its start time tells it from another with the same id.
   */
  static Optional<Child> leftBehind(Path record) throws IOException {
    String[] fields = Files.exists(record) ? Files.readString(record).split(" ") : new String[0];
    if (fields.length != 3) {
      return Optional.empty();
    }
    return ProcessHandle.of(Long.parseLong(fields[0]))
        .filter(found -> Math.abs(startOf(found).getEpochSecond() - Long.parseLong(fields[1])) <= 2)
        .filter(Child::isRunning)
        .map(found -> new Child(found, record, fields[2]));
  }

  public ProcessHandle process() {
    return process;
  }

  public boolean isRunning() {
    return isRunning(process);
  }

  /** Returns false if the process ends first. An interrupt ends the wait with a refusal. */
  public boolean awaitWhileRunning(BooleanSupplier ready) {
    while (isRunning()) {
      if (ready.getAsBoolean()) {
        return true;
      }
      if (Thread.interrupted()) {
        throw new Refusal("Interrupted while waiting for process " + process.pid() + ".");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    return false;
  }

  /** Asks it to stop and waits; after a minute it is killed. */
  public void stop() {
    Instant deadline = Instant.now().plus(PATIENCE);
    if (isRunning()) {
      signal(stopSignal, List.of(process));
    }
    while (isRunning() && Instant.now().isBefore(deadline)) {
      LockSupport.parkNanos(POLL.toNanos());
    }
    process.destroyForcibly();
    try {
      Files.deleteIfExists(record);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void signal(String name, List<ProcessHandle> processes) {
    var command = new ArrayList<>(List.of("sh", "-c", "kill -s \"$0\" \"$@\"", name));
    processes.forEach(process -> command.add(String.valueOf(process.pid())));
    try {
      new ProcessBuilder(command).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * An orphan that has ended counts as alive until it is reaped, which in a container may be never.
   */
  static boolean isRunning(ProcessHandle process) {
    if (!process.isAlive()) {
      return false;
    }
    try {
      return !Files.readString(Path.of("/proc/" + process.pid() + "/stat"))
          .matches("(?s).*\\) Z .*");
    } catch (IOException noProcFileSystem) {
      return process.isAlive();
    }
  }

  private static Instant startOf(ProcessHandle process) {
    return process.info().startInstant().orElse(Instant.EPOCH);
  }
}
