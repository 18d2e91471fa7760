package shortlink.importing;

import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.Cells;
import shortlink.link.LinkEdit;
import shortlink.link.Tags;
import shortlink.platform.text.Text;

/** A link's title and tags. No visitor sees them, so what does not fit is cut, with a note. */
final class Labels {
  private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Cs}]++");
  private static final Pattern TAG_SEPARATOR = Pattern.compile("[,|\\t\\n]");

  private Labels() {}

  static String title(String cell, List<String> notes) {
    return cut(cell, LinkEdit.MAX_TEXT_LENGTH, "The title", notes);
  }

  /** {@code extra} is the import's own tag, which always has room. */
  static List<String> tags(String cell, @Nullable String extra, List<String> notes) {
    var tags = new LinkedHashSet<String>();
    TAG_SEPARATOR
        .splitAsStream(Normalizer.normalize(cell, Normalizer.Form.NFC))
        .map(tag -> cut(Cells.trim(tag), Tags.MAX_LENGTH, "A tag", notes))
        .filter(tag -> !tag.isEmpty() && !tag.equals(extra))
        .forEach(tags::add);
    int room = Tags.MAX_PER_LINK - (extra == null ? 0 : 1);
    if (tags.size() > room) {
      notes.add("Only the first " + room + " tags were kept.");
    }
    return Stream.concat(tags.stream().limit(room), Stream.ofNullable(extra)).toList();
  }

  private static String cut(String cell, int limit, String what, List<String> notes) {
    String line = BREAKS.matcher(cell).replaceAll(" ").strip();
    String kept = Text.cut(line, limit);
    if (!kept.equals(line)) {
      notes.add(what + " was cut to " + limit + " characters.");
    }
    return kept;
  }
}
