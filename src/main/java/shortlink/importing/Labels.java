package shortlink.importing;

import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.Cells;
import shortlink.link.model.FieldType;
import shortlink.link.model.TagNames;
import shortlink.platform.text.Text;

/** The text that describes a link. No visitor sees it, so what does not fit is cut, with a note. */
final class Labels {
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cs}]++");
  private static final Pattern CONTROLS_BUT_BREAKS =
      Pattern.compile("[\\p{Cc}\\p{Cs}&&[^\\n\\t]]++");
  private static final Pattern TAG_SEPARATOR = Pattern.compile("[,|\\t\\n]");

  private Labels() {}

  static String prose(String name, String cell, FieldType.Prose type, List<String> notes) {
    Pattern unwanted = type.severalLines() ? CONTROLS_BUT_BREAKS : CONTROLS;
    return cut(Text.withLineFeeds(cell), unwanted, type.limit(), "The " + name, notes);
  }

  /** {@code extra} is the import's own tag, which always has room. */
  static List<String> tags(String cell, @Nullable String extra, List<String> notes) {
    var tags = new LinkedHashSet<String>();
    TAG_SEPARATOR
        .splitAsStream(Normalizer.normalize(cell, Normalizer.Form.NFC))
        .map(tag -> cut(Cells.trim(tag), CONTROLS, TagNames.MAX_LENGTH, "A tag", notes))
        .filter(tag -> !tag.isEmpty() && !tag.equals(extra))
        .forEach(tags::add);
    int room = TagNames.MAX_PER_LINK - (extra == null ? 0 : 1);
    if (tags.size() > room) {
      notes.add("Only the first " + room + " tags were kept.");
    }
    return Stream.concat(tags.stream().limit(room), Stream.ofNullable(extra)).toList();
  }

  private static String cut(
      String cell, Pattern unwanted, int limit, String what, List<String> notes) {
    String line = unwanted.matcher(cell).replaceAll(" ").strip();
    String kept = Text.cut(line, limit);
    if (!kept.equals(line)) {
      notes.add(what + " was cut to " + limit + " characters.");
    }
    return kept;
  }
}
