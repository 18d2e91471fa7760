package shortlink.importing.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the redirects of Netlify, nginx, Apache and Caddy. Each is a line of words: a directive or
 * none, a path, a target, and a status before or after them.
 */
final class RedirectLines {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'|(#.*)|(\\S+)");
  private static final Pattern STATUS =
      Pattern.compile(
          "(?i)\\d{3}!?|permanent|temp|temporary|redirect|seeother|gone|last|break|\\[[A-Z].*]");
  private static final Pattern STATUS_IN_FLAGS = Pattern.compile("(?i)[\\[,]R(?:edirect)?=(\\w+)");

  /** Apache's flags for a request that it passes to another server, or refuses. */
  private static final Pattern NO_REDIRECT =
      Pattern.compile("(?i)(?:.*,|\\[)(?:P|F|G|proxy|forbidden|gone)[],].*");

  private static final Map<String, Redirect.Kind> DIRECTIVES =
      Map.of(
          "redirect", Redirect.Kind.PREFIX,
          "redirectpermanent", Redirect.Kind.PREFIX,
          "redirecttemp", Redirect.Kind.PREFIX,
          "redirectmatch", Redirect.Kind.REGEX,
          "rewriterule", Redirect.Kind.REGEX,
          "rewrite", Redirect.Kind.REGEX,
          "redir", Redirect.Kind.EXACT);

  /** The path of the nginx block that is open, with {@code ~} before a regular expression. */
  private String location = "";

  private Redirect.Kind locationKind = Redirect.Kind.EXACT;

  /** Of Apache's next {@code RewriteRule}, or of the block that is open. */
  private String condition = "";

  /** Null for a line that is no redirect. Lines must come in their order. */
  @Nullable Redirect read(String line) {
    List<String> words = words(line);
    Redirect redirect =
        words.isEmpty()
            ? null
            : redirect(words, line.replaceFirst("\\s#.*", "").strip().endsWith(";"));
    if (words.contains("}") || line.strip().startsWith("</If>")) {
      location = "";
      condition = "";
    }
    return redirect;
  }

  private @Nullable Redirect redirect(List<String> words, boolean nginx) {
    String first = words.getFirst().toLowerCase(Locale.ROOT);
    List<String> rest = words.subList(1, words.size());
    if (first.equals("location") || first.equals("if")) {
      int open = words.contains("{") ? words.indexOf("{") : words.size();
      if (first.equals("if")) {
        condition = String.join(" ", words.subList(1, Math.max(1, open)));
      } else {
        location = (rest.contains("~") || rest.contains("~*") ? "~" : "") + words.get(open - 1);
        locationKind = rest.contains("=") ? Redirect.Kind.EXACT : Redirect.Kind.BEGINNING;
      }
      return open + 1 < words.size() ? redirect(words.subList(open + 1, words.size()), true) : null;
    }
    if (first.equals("rewritecond") || first.equals("<if")) {
      condition = String.join(" ", rest);
      return null;
    }
    if (first.equals("return")) {
      return location.isEmpty()
          ? null
          : of(Stream.concat(Stream.of(location), rest.stream()).toList(), "", locationKind);
    }
    Redirect.Kind kind = DIRECTIVES.get(first);
    if (kind == null) {
      boolean path = first.startsWith("/") || first.startsWith("~") || Cells.isWebUrl(first);
      return path ? of(words, "", nginx ? Redirect.Kind.EXACT : Redirect.Kind.PATH) : null;
    }
    Redirect redirect = of(rest, first.endsWith("permanent") ? "301" : "", kind);
    condition = first.equals("rewriterule") ? "" : condition;
    return redirect;
  }

  /** Any word that is neither the path, the target nor a status is a condition. */
  private @Nullable Redirect of(List<String> words, String usualStatus, Redirect.Kind kind) {
    var others = new ArrayList<>(words);
    others.removeIf(word -> word.equals("}") || STATUS.matcher(word).matches());
    if (others.size() < 2) {
      return null;
    }
    String from = others.removeFirst();
    // Netlify has the conditions on the query before the target.
    String to = others.stream().filter(word -> !word.matches("\\w+=.*")).findFirst().orElse("");
    others.remove(to);
    if (from.startsWith("@")) {
      // Caddy's named matcher, which another line defines.
      others.add(from);
    }
    String status =
        words.stream()
            .filter(STATUS.asMatchPredicate())
            .map(RedirectLines::status)
            .findFirst()
            .orElse(usualStatus);
    return new Redirect(
        from, to, status, (condition + " " + String.join(" ", others)).strip(), kind);
  }

  private static String status(String word) {
    if (NO_REDIRECT.matcher(word).matches()) {
      return word;
    }
    Matcher flag = STATUS_IN_FLAGS.matcher(word);
    String status = (flag.find() ? flag.group(1) : word).replace("!", "");
    return status.matches("\\d{3}") ? status : status.equalsIgnoreCase("permanent") ? "301" : "";
  }

  private static List<String> words(String line) {
    var words = new ArrayList<String>();
    for (Matcher word = WORD.matcher(Cells.trim(line)); word.find() && word.group(3) == null; ) {
      String bare = word.group(4);
      if (bare == null) {
        words.add(word.group(1) != null ? word.group(1) : word.group(2));
      } else if (!bare.equals(";")) {
        words.add(bare.replaceFirst(";$", ""));
      }
    }
    return words;
  }
}
