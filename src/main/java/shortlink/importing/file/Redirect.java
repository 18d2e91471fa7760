package shortlink.importing.file;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a web server or a static host.
 *
 * @param status as it is written, or empty
 * @param condition what else a request must meet, or empty
 */
record Redirect(String from, String to, String status, String condition, Kind kind) {
  /** How a rule matches, and what it does with the visitor's query. */
  enum Kind {
    /** Netlify's and Vercel's, with {@code *} and {@code :name}. */
    PATH,
    /** nginx's and Caddy's, which drop the query. */
    EXACT,
    /** As {@link #EXACT}, but for every path that begins like its own. */
    BEGINNING,
    /** Apache's {@code Redirect}, which takes every path below its own, and passes the rest on. */
    PREFIX,
    REGEX
  }

  /** The columns that {@link #row} fills. */
  static final List<String> COLUMNS =
      List.of("slug", "targetUrl", "status", "forwardPath", "forwardQuery");

  private static final Pattern WILDCARD =
      Pattern.compile("/(?:\\*|:(\\w++)(?:[*+]|\\(\\.[*+]\\))|\\(\\.[*+]\\))$");
  private static final Pattern ANCHORS = Pattern.compile("^~?\\*?\\^?(?:/\\?)?|(?:/\\?)?\\$$");
  private static final Pattern PATTERN = Pattern.compile("[*(\\[{|?\\\\]|/:|\\.\\+");
  private static final Pattern VARIABLE = Pattern.compile("[/=]:[a-z]|\\$\\w|%\\{|\\{(?!path})");
  private static final Pattern SCHEME = Pattern.compile("(?i)[a-z][a-z\\d+-]*+:");

  /** As a rejected rule's status, this keeps it rejected when the file of such rows comes back. */
  private static final String TO_MEND = "Empty this cell once the row is mended";

  private static final String QUERY = "$is_args$args";

  /** A link, or a row with the reason why no link does what this rule did. */
  Row row(long number) {
    String path =
        isRegex() ? ANCHORS.matcher(from).replaceAll("").replaceAll("\\\\([-./])", "$1") : from;
    // A question mark at the end tells Apache and nginx to drop the query.
    boolean dropsQuery =
        to.endsWith("?") || ((kind == Kind.EXACT || kind == Kind.BEGINNING) && !to.endsWith(QUERY));
    String target = to.replace(QUERY, "").replaceFirst("\\?$", "");
    Matcher wildcard = WILDCARD.matcher(path);
    boolean forwards = wildcard.find();
    if (forwards) {
      String name = Objects.toString(wildcard.group(1), "splat");
      path = path.substring(0, wildcard.start());
      target = target.replaceAll("\\$1|:" + name + "\\b[*+]?", "{path}");
    }
    String fault = fault(path, target, forwards);
    List<String> cells =
        fault != null
            ? List.of(from, to, TO_MEND)
            : List.of(
                path,
                target,
                status,
                String.valueOf(forwards || kind == Kind.PREFIX),
                String.valueOf(!dropsQuery));
    return new Row(number, Row.of(number, cells).cells(), fault);
  }

  /** Whether it also sent longer paths to the same target, which its link will not. */
  boolean tookLongerPaths() {
    return isRegex()
        ? !from.endsWith("$") && !WILDCARD.matcher(from).find()
        : kind == Kind.BEGINNING;
  }

  private boolean isRegex() {
    return kind == Kind.REGEX || from.startsWith("~");
  }

  private @Nullable String fault(String path, String target, boolean forwards) {
    if (status.startsWith("[")) {
      return "With the flags " + Cells.excerpt(status) + ", this rule is no redirect.";
    }
    if (!condition.isEmpty()) {
      return "It redirects only under the condition "
          + Cells.quoted(condition)
          + ". Make the link by hand, with a rule if one fits.";
    }
    if (!SCHEME.matcher(target).lookingAt()) {
      return "The target is on the same site. Write it as a full URL.";
    }
    if (PATTERN.matcher(path).find() || VARIABLE.matcher(target).find()) {
      return "A link cannot keep this pattern. Only a wildcard at the end of the path has an equal here. Write one row for each address.";
    }
    return forwards && !target.contains("{path}")
        ? "It sends every path below "
            + Cells.quoted(path)
            + " to the same page, while a link would pass the rest of the path on. Write one row for each address."
        : null;
  }
}
