package shortlink.platform.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** Text files packed into the WAR. */
public final class Resources {
  private Resources() {}

  public static String text(String name) {
    try {
      return IOUtils.resourceToString(name, UTF_8, Resources.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
