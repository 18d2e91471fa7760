package shortlink.qr;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The query parameter that a QR code adds to its short link, so that scans are counted apart. */
public final class ScanMarker {

  static final String NAME = "_qr";

  private ScanMarker() {}

  /** Every visit asks with its raw query, and most have none. */
  public static boolean isIn(@Nullable String query) {
    return query != null
        && query.contains(NAME)
        && parameters(query).anyMatch(ScanMarker::isMarker);
  }

  /** The raw query without the marker. Every other byte stays. */
  public static @Nullable String strip(@Nullable String query) {
    return query == null || !query.contains(NAME)
        ? query
        : parameters(query)
            .filter(parameter -> !isMarker(parameter))
            .collect(Collectors.joining("&"));
  }

  private static Stream<String> parameters(String query) {
    return Arrays.stream(query.split("&", -1));
  }

  /** An app that rebuilds the address may give the marker a value. */
  private static boolean isMarker(String parameter) {
    return parameter.equals(NAME) || parameter.startsWith(NAME + "=");
  }
}
