package shortlink.testing;

/** A real proxy with the configuration that we ship for it, on 127.0.0.1. */
public interface Proxy extends AutoCloseable {
  /** Replaces text that the configuration must contain. */
  Proxy with(String text, String replacement);

  /** Starts it, or starts it again with the current configuration. */
  Proxy start();

  /** Where it listens with TLS. */
  String address();

  /** Where it listens without TLS. */
  String plainAddress();

  /** All that it has logged. */
  String log();

  @Override
  void close();
}
