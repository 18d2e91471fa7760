package shortlink.print;

import com.ibm.icu.text.Normalizer2;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import shortlink.platform.text.Text;

/** Names files after slugs, so that every system can hold them and none replaces another. */
final class FileNames {
  /** In characters, of which one may take four of a file name's 255 bytes. */
  private static final int MAX_LENGTH = 50;

  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N}\\p{M}_-]++");
  private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(?:com|lpt)[\\d¹²³]");

  /** How often each name has been asked for. Windows and macOS ignore letter case. */
  private final Map<String, Integer> uses = new HashMap<>();

  /** Without an extension. A repeated name ends in a dot and a number, which no first one does. */
  String next(String slug) {
    String name =
        Text.trim(Text.cut(UNSAFE.matcher(slug).replaceAll("-"), MAX_LENGTH), c -> c == '-');
    if (name.isEmpty() || DEVICE.matcher(name).matches()) {
      name = "link" + (name.isEmpty() ? "" : "-" + name);
    }
    int use =
        uses.merge(
            Normalizer2.getNFKCCasefoldInstance().normalize(name.toUpperCase(Locale.ROOT)),
            1,
            Integer::sum);
    return use == 1 ? name : name + "." + use;
  }
}
