package shortlink.click;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import shortlink.url.TargetUrl;

/** All that is kept about a click besides its link and time. */
public sealed interface ClickDetails {
  /** The referrer of a visit through a QR code that counts its scans. No host has this name. */
  String QR_SCAN = "QR scan";

  String UNKNOWN = "unknown";
  String OTHER = "other";

  /** Nothing more is kept about a bot. */
  record Bot() implements ClickDetails {
    private static final String ENCODED = "bot";

    @Override
    public String encode() {
      return ENCODED;
    }
  }

  /** A value has at most 100 letters, digits, spaces, points, hyphens and underscores. */
  record Person(
      String referrer,
      String country,
      String browser,
      String system,
      String device,
      String targetChecksum,
      String address)
      implements ClickDetails {
    public static Person of(
        String referrer, String country, Agent agent, TargetUrl destination, int address) {
      return new Person(
          referrer,
          country,
          agent.browser(),
          agent.system(),
          agent.device(),
          ClickDetails.targetChecksum(destination.text()),
          // Most visits are to the name, and a constant spares them an allocation.
          address == 0 ? "0" : Integer.toString(address));
    }

    /** A dimension for which {@code values} gives null is unknown. */
    public static Person of(Function<Dimension, @Nullable String> values) {
      Function<Dimension, String> value =
          dimension -> Objects.requireNonNullElse(values.apply(dimension), UNKNOWN);
      return new Person(
          value.apply(Dimension.REFERRERS),
          value.apply(Dimension.COUNTRIES),
          value.apply(Dimension.BROWSERS),
          value.apply(Dimension.SYSTEMS),
          value.apply(Dimension.DEVICES),
          value.apply(Dimension.DESTINATIONS),
          value.apply(Dimension.ADDRESSES));
    }

    public String in(Dimension dimension) {
      return switch (dimension) {
        case REFERRERS -> referrer;
        case COUNTRIES -> country;
        case BROWSERS -> browser;
        case SYSTEMS -> system;
        case DEVICES -> device;
        case DESTINATIONS -> targetChecksum;
        case ADDRESSES -> address;
      };
    }

    @Override
    public String encode() {
      return Stream.of(Dimension.values()).map(this::in).collect(joining("|"));
    }

    @Override
    public ClickDetails withoutReferrer() {
      return isScan()
          ? this
          : of(dimension -> dimension == Dimension.REFERRERS ? OTHER : in(dimension));
    }

    @Override
    public ClickDetails withoutDetail() {
      return of(
          dimension ->
              dimension == Dimension.ADDRESSES
                  ? address
                  : dimension == Dimension.REFERRERS && isScan() ? QR_SCAN : null);
    }

    private boolean isScan() {
      return referrer.equals(QR_SCAN);
    }
  }

  /**
   * As Redis, PostgreSQL and saved batches hold it: {@code bot}, or a person's values joined by
   * bars.
   */
  String encode();

  /** A dimension that was added after the text was written is unknown. */
  static ClickDetails decode(String text) {
    if (text.equals(Bot.ENCODED)) {
      return new Bot();
    }
    Iterator<String> values = List.of(text.split("\\|")).iterator();
    var known = new EnumMap<Dimension, String>(Dimension.class);
    for (Dimension dimension : Dimension.values()) {
      if (values.hasNext()) {
        // A batch has up to 150,000 of these, with few distinct values among them.
        known.put(dimension, values.next().intern());
      }
    }
    return Person.of(known::get);
  }

  /** For a link that is flooded with referrers. A scan stays a scan. */
  default ClickDetails withoutReferrer() {
    return this;
  }

  /** For a flood of any kind. A scan stays a scan, and the address is kept. */
  default ClickDetails withoutDetail() {
    return this;
  }

  /**
   * A target may be 8,000 bytes, so it is kept as a checksum and looked up in the link's history.
   */
  static String targetChecksum(String target) {
    var checksum = new CRC32C();
    checksum.update(target.getBytes(ISO_8859_1));
    return Long.toHexString(checksum.getValue());
  }

  /** The number of the link's address that was visited. Where that is unknown, it was the first. */
  static int addressNumber(String value) {
    return value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
  }
}
