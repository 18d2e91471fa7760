package shortlink.launcher;

import java.io.File;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** What the machine offers: programs and ports. */
public final class Programs {
  private static final List<DatagramSocket> RESERVED_PORTS = new ArrayList<>();

  private Programs() {}

  /** The first of these names on {@code PATH}, or where system daemons are kept. */
  public static Optional<Path> find(String... names) {
    String[] folders =
        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator);
    return Arrays.stream(names)
        .flatMap(name -> Arrays.stream(folders).map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  public static Path require(String... names) {
    return find(names)
        .orElseThrow(() -> new Refusal(names[0] + " is not installed. ./shortlink installs it."));
  }

  /**
   * A port that stays free until its server binds it, which may be much later. The system gives out
   * none so low by itself, and the UDP port of that number keeps other callers off, in any process.
   */
  public static synchronized int freePort() throws IOException {
    for (int tries = 0; tries < 1_000; tries++) {
      int port = ThreadLocalRandom.current().nextInt(20_000, 32_768);
      try {
        RESERVED_PORTS.add(new DatagramSocket(port, InetAddress.getLoopbackAddress()));
      } catch (BindException reserved) {
        continue;
      }
      if (isFree(port)) {
        return port;
      }
    }
    throw new BindException("No port between 20000 and 32767 is free.");
  }

  public static boolean isListening(int port) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException refused) {
      return false;
    }
  }

  static boolean isFree(int port) {
    try (var socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      return true;
    } catch (IOException inUse) {
      return false;
    }
  }
}
