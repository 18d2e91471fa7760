package shortlink.importing.file;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A list of redirects as rows of links: lines of a server's configuration, or Vercel's JSON. */
record RedirectTable(FileText text, boolean json, Columns columns, List<String> warnings)
    implements Table {
  private static final Pattern JSON_LIST =
      Pattern.compile("(?s)\\s*+\\{.*?\"redirects\"\\s*+:\\s*+\\[\\s*+\\{");

  /** A file that opens with a path and a target has no header, and so is no sheet. */
  private static final Pattern FIRST_RULE =
      Pattern.compile(
          "[\"']?[/~]\\S*+(?:\\s++\\w++=\\S*+)*+\\s++[\"']?(?:/|https?:)\\S*+(?:\\s++(?:\\d{3}!?|\\w++=\\S*+))*+(?:\\s++#.*)?");

  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "(?i)(?:redirect(?:match|permanent|temp)?|rewrite(?:rule)?|redir) ++(?:\\w++ ++)?[\"']?[/^@]\\S*+ ++\\S.*"
              + "|location ++(?:[=~^*]++ ++\\S++|/\\S*+) ++\\{.*|map ++\\$\\S++ ++\\$\\S++ ++\\{.*|rewriteengine on");

  static boolean isList(FileText text) throws IOException {
    String start = text.start();
    if (JsonTable.isJson(text)) {
      return JSON_LIST.matcher(start).lookingAt();
    }
    List<String> lines =
        start
            .lines()
            .map(line -> Cells.trim(line).replace('\t', ' '))
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .toList();

    String first = lines.isEmpty() ? "" : lines.getFirst();
    boolean header = first.matches("[^,;]*[,;].*[^{]") && !DIRECTIVE.matcher(first).matches();
    return FIRST_RULE.matcher(first).matches()
        || (!header && lines.stream().anyMatch(DIRECTIVE.asMatchPredicate()));
  }

  static RedirectTable of(FileText text, ColumnChoices choices) throws IOException {
    boolean json = JsonTable.isJson(text);
    var warnings = new ArrayList<String>();
    if (!json) {
      forEachLine(
          text,
          (line, redirect) -> {
            if (warnings.isEmpty() && redirect.filter(Redirect::tookLongerPaths).isPresent()) {
              warnings.add(
                  "The rule in row "
                      + line.number()
                      + " also takes longer paths that begin like its own. The link of such a rule has only that one address.");
            }
          });
    }
    return new RedirectTable(
        text, json, Columns.of(Redirect.COLUMNS, choices, UnaryOperator.identity()), warnings);
  }

  @Override
  public String format() {
    return "a list of redirects";
  }

  /** Passes over the lines that neither redirect nor hold a URL. */
  @Override
  public void forEachRow(Consumer<Row> action) throws IOException {
    if (json) {
      long[] number = {0};
      JsonItems.read(text, false, (table, item) -> action.accept(redirect(item).row(++number[0])));
      return;
    }
    forEachLine(
        text,
        (line, redirect) -> {
          if (redirect.isPresent()) {
            action.accept(redirect.get().row(line.number()));
          } else if (line.cells().getFirst().matches("\\s*+(?:/|[^#]*://).*")) {
            action.accept(
                new Row(
                    line.number(),
                    line.cells(),
                    "This line is no redirect from one path to one URL."));
          }
        });
  }

  private static void forEachLine(FileText text, BiConsumer<Row, Optional<Redirect>> action)
      throws IOException {
    var bounded = new BoundedReader(text.open());
    var lines = new BufferedReader(bounded);
    var reader = new RedirectLines();
    long number = 1;
    bounded.beginRow(number);
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      action.accept(Row.of(number, List.of(line)), Optional.ofNullable(reader.read(line)));
      bounded.beginRow(++number);
    }
  }

  private static Redirect redirect(JsonValue item) {
    JsonObject rule = item instanceof JsonObject object ? object : JsonValue.EMPTY_JSON_OBJECT;
    boolean permanent = JsonValue.TRUE.equals(rule.get("permanent"));
    return new Redirect(
        rule.getString("source", ""),
        rule.getString("destination", ""),
        Stream.of("statusCode", "type")
            .filter(rule::containsKey)
            .map(key -> String.valueOf(rule.get(key)))
            .findFirst()
            .orElse(permanent ? "308" : ""),
        Stream.of("has", "missing")
            .filter(rule::containsKey)
            .map(key -> key + " " + rule.get(key))
            .collect(Collectors.joining(" ")),
        Redirect.Kind.PATH);
  }
}
