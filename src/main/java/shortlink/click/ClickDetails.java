package shortlink.click;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32C;
import shortlink.url.TargetUrl;

/**
 * All that is kept about a click besides its link and time, as one string that is cheap to hash and
 * store: {@code bot}, or a value for each {@link Dimension}, joined by bars.
 */
public final class ClickDetails {
  public static final String BOT = "bot";

  /** The referrer of a visit through a QR code that counts its scans. No host has this name. */
  public static final String QR_SCAN = "QR scan";

  public static final String UNKNOWN = "unknown";
  public static final String OTHER = "other";

  /** A person about whom nothing more is kept. */
  static final String BARE =
      String.join("|", Collections.nCopies(Dimension.values().length, UNKNOWN));

  private static final String BARE_SCAN = QR_SCAN + BARE.substring(UNKNOWN.length());

  /** A way to break clicks down. The letter marks its counts in storage. */
  public enum Dimension {
    REFERRERS('R'),
    COUNTRIES('C'),
    BROWSERS('W'),
    SYSTEMS('S'),
    DEVICES('D'),
    DESTINATIONS('T');

    public final char letter;

    Dimension(char letter) {
      this.letter = letter;
    }
  }

  private ClickDetails() {}

  public static String person(String referrer, String country, Agent agent, TargetUrl destination) {
    return referrer
        + '|'
        + country
        + '|'
        + agent.browser()
        + '|'
        + agent.system()
        + '|'
        + agent.device()
        + '|'
        + mark(destination.text());
  }

  /**
   * A target may be 8,000 bytes, so it is kept as a checksum and looked up in the link's history.
   */
  public static String mark(String target) {
    var checksum = new CRC32C();
    checksum.update(target.getBytes(ISO_8859_1));
    return Long.toHexString(checksum.getValue());
  }

  /** In the order of {@link Dimension}. */
  public static List<String> values(String person) {
    return List.of(person.split("\\|"));
  }

  static String withoutReferrer(String details) {
    return details.equals(BOT) || isScan(details)
        ? details
        : OTHER + details.substring(details.indexOf('|'));
  }

  static String withoutDetail(String details) {
    return details.equals(BOT) ? details : isScan(details) ? BARE_SCAN : BARE;
  }

  private static boolean isScan(String details) {
    return details.startsWith(QR_SCAN + "|");
  }
}
