package shortlink.domain;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.platform.text.Percent;

/**
 * What a domain's visitor pages show of whoever runs it. The components name the columns.
 *
 * @param contact an e-mail address, or an http or https URL
 */
public record Branding(
    @Nullable String name, @Nullable Logo logo, @Nullable Rgb color, @Nullable String contact) {
  private static final Pattern MAILBOX = Pattern.compile("[\\p{L}\\p{N}._+'-]+");

  /** Where a link to that contact leads. */
  public static String contactUrl(String contact) {
    return isEmailAddress(contact) ? "mailto:" + Percent.encode(contact) : contact;
  }

  /** Whether the text is an e-mail address that can follow {@code mailto:} as it is. */
  public static boolean isEmailAddress(String text) {
    String[] parts = text.split("@", -1);
    return parts.length == 2
        && MAILBOX.matcher(parts[0]).matches()
        && parts[1].matches("[\\p{L}\\p{N}-]+(\\.[\\p{L}\\p{N}-]+)+");
  }
}
