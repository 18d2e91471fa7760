package shortlink.dashboard.links;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import shortlink.dashboard.web.Form;
import shortlink.platform.json.Json;

/**
 * The rows of a form that hold a link's rules, or its split. Fields are named as the API names
 * them, {@code rules[0].device}, so a refusal finds its place. There is always one empty row, and
 * emptying a row's fields removes it, so they can be edited without a script.
 */
final class Branches {
  private final Form form;
  private final String name;
  private final List<String> columns;
  private int count;

  Branches(Form form, String name, String... columns) {
    this.form = form;
    this.name = name;
    this.columns = List.of(columns);
  }

  /**
   * The rows that are not empty, unless they are as they were drawn.
   *
   * @param rewrite gives each row's target, from the typed one and the row's index on the page
   */
  Optional<List<List<String>>> changed(BiFunction<String, Integer, String> rewrite) {
    int target = columns.indexOf("targetUrl");
    var rows = new ArrayList<List<String>>();
    for (int row = 0; form.has(field(row, "targetUrl")); row++) {
      var values = new ArrayList<String>();
      for (String column : columns) {
        values.add(form.typed(field(row, column)));
      }
      if (!values.stream().allMatch(String::isBlank)) {
        values.set(target, rewrite.apply(values.get(target), row));
        rows.add(values);
      }
    }
    return form.differs(name, Json.text(rows)) ? Optional.of(rows) : Optional.empty();
  }

  /** Shows the saved rows or, if the user has changed any, their rows without the empty ones. */
  void fill(List<List<String>> saved) {
    form.drawWith(name, Json.text(saved));
    List<List<String>> rows =
        form.has(field(0, "targetUrl")) ? changed((target, row) -> target).orElse(saved) : saved;
    count = rows.size() + 1;
    for (int row = 0; row < count; row++) {
      // Names the row itself, for a refusal that is about none of its fields alone.
      form.replace(name + "[" + row + "]", "");
      for (int column = 0; column < columns.size(); column++) {
        form.replace(
            field(row, columns.get(column)), row < rows.size() ? rows.get(row).get(column) : "");
      }
    }
  }

  /** The prefix of each row's fields. */
  List<String> rows() {
    return IntStream.range(0, count).mapToObj(row -> name + "[" + row + "]").toList();
  }

  private String field(int row, String column) {
    return name + "[" + row + "]." + column;
  }
}
