package shortlink.platform.text;

import com.ibm.icu.text.IDNA;
import com.ibm.icu.util.ICUException;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv4.IPv4Address;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A host as a browser understands it (the URL Standard's host parser), in one spelling: lower case,
 * punycode, and addresses in their usual form. Two spellings of one host have equal {@link #name}s.
 *
 * @param ascii what the browser would send, which keeps a final dot
 */
public record Host(String ascii) {
  private static final IDNA UTS46 =
      IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);
  private static final IDNA TO_UNICODE = IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_UNICODE);
  private static final Set<IDNA.Error> BROWSERS_ALLOW =
      EnumSet.of(
          IDNA.Error.EMPTY_LABEL,
          IDNA.Error.LABEL_TOO_LONG,
          IDNA.Error.DOMAIN_NAME_TOO_LONG,
          IDNA.Error.LEADING_HYPHEN,
          IDNA.Error.TRAILING_HYPHEN,
          IDNA.Error.HYPHEN_3_4);
  private static final Pattern FORBIDDEN =
      Pattern.compile("[\\x00-\\x20#%/:<>?@\\[\\\\\\]^|\\x7f]");
  private static final Pattern NUMBER = Pattern.compile("[0-9]+|0x[0-9a-f]*");
  private static final Pattern IPV6 =
      Pattern.compile(
          "\\[(?:[0-9a-fA-F]{0,4}:){2,8}(?:[0-9a-fA-F]{0,4}|(?:\\.?(?:0|[1-9]\\d{0,2})\\b){4})]");

  /** Empty if a browser would refuse the host. */
  public static Optional<Host> parse(String text) {
    if (text.startsWith("[")) {
      return ipv6(text);
    }
    var ascii = new StringBuilder();
    var info = new IDNA.Info();
    try {
      UTS46.nameToASCII(Percent.decode(text), ascii, info);
    } catch (ICUException tooLong) {
      return Optional.empty();
    }
    if (!BROWSERS_ALLOW.containsAll(info.getErrors())
        || ascii.isEmpty()
        || FORBIDDEN.matcher(ascii).find()) {
      return Optional.empty();
    }
    var host = new Host(ascii.toString());
    String name = host.name();
    boolean endsInNumber = NUMBER.matcher(name.substring(name.lastIndexOf('.') + 1)).matches();
    return endsInNumber ? ipv4(name) : Optional.of(host);
  }

  /** The host without the final dot that DNS ignores. */
  public String name() {
    return ascii.endsWith(".") ? ascii.substring(0, ascii.length() - 1) : ascii;
  }

  /** As people write it. */
  public String inUnicode() {
    return TO_UNICODE.nameToUnicode(name(), new StringBuilder(), new IDNA.Info()).toString();
  }

  private static Optional<Host> ipv6(String text) {
    if (!IPV6.matcher(text).matches()) {
      return Optional.empty();
    }
    IPAddress address = new IPAddressString(text.substring(1, text.length() - 1)).getAddress();
    return Optional.ofNullable(address).map(a -> new Host("[" + a.toCanonicalString() + "]"));
  }

  /** Browsers take one to four parts, in decimal, octal or hexadecimal; the last fills the rest. */
  private static Optional<Host> ipv4(String name) {
    String[] parts = name.split("\\.", -1);
    if (parts.length > 4) {
      return Optional.empty();
    }
    long value = 0;
    for (int i = 0; i < parts.length; i++) {
      int bits = i == parts.length - 1 ? 8 * (4 - i) : 8;
      long part = number(parts[i]);
      if (part < 0 || part >= 1L << bits) {
        return Optional.empty();
      }
      value = value << bits | part;
    }
    return Optional.of(new Host(new IPv4Address((int) value).toCanonicalString()));
  }

  private static long number(String part) {
    try {
      return !NUMBER.matcher(part).matches() ? -1 : part.equals("0x") ? 0 : Long.decode(part);
    } catch (NumberFormatException notOctalOrTooLarge) {
      return -1;
    }
  }
}
