package shortlink.link.model;

import java.util.List;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** What a tag may be. */
public final class TagNames {
  public static final int MAX_LENGTH = 60;
  public static final int MAX_PER_LINK = 50;

  private TagNames() {}

  public static List<String> check(List<String> typed) {
    List<String> tags = typed.stream().map(tag -> check("tags", tag)).distinct().toList();
    if (tags.size() > MAX_PER_LINK) {
      throw Problem.invalid("tags", "Use at most " + MAX_PER_LINK + " tags.");
    }
    return tags;
  }

  /** Commas and bars separate tags in forms and files. */
  public static String check(String field, String typed) {
    String tag = Text.line(field, Text.normal(typed), MAX_LENGTH);
    if (tag.isEmpty() || tag.contains(",") || tag.contains("|")) {
      throw Problem.invalid(field, "A tag cannot be empty, or contain a comma or a bar.");
    }
    return tag;
  }
}
