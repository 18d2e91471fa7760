package shortlink.dashboard.links;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import shortlink.dashboard.web.Form;
import shortlink.link.model.Branch;
import shortlink.link.model.LinkField;
import shortlink.link.model.Rule;
import shortlink.link.model.SplitTarget;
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

  private Branches(Form form, String name, List<String> columns) {
    this.form = form;
    this.name = name;
    this.columns = columns;
  }

  static Branches rules(Form form) {
    return new Branches(form, LinkField.RULES.name(), Rule.FIELDS);
  }

  static Branches split(Form form) {
    return new Branches(form, LinkField.SPLIT.name(), SplitTarget.FIELDS);
  }

  /**
   * The rows that are not empty.
   *
   * @param rewrite gives each row's target, from the typed one and the row's index on the page
   */
  List<Map<String, String>> typed(BiFunction<String, Integer, String> rewrite) {
    var rows = new ArrayList<Map<String, String>>();
    for (int index = 0; form.has(field(index, "targetUrl")); index++) {
      var row = new LinkedHashMap<String, String>();
      for (String column : columns) {
        row.put(column, form.typed(field(index, column)));
      }
      if (!row.values().stream().allMatch(String::isBlank)) {
        row.put("targetUrl", rewrite.apply(form.typed(field(index, "targetUrl")), index));
        rows.add(row);
      }
    }
    return rows;
  }

  /** Whether the form was drawn with other rows than those. */
  boolean differFrom(List<Map<String, String>> rows) {
    return form.differs(name, Json.text(rows));
  }

  /**
   * Shows the saved rows or, if the user has changed any, their rows without the empty ones.
   * Returns the prefix of each row's fields.
   */
  List<String> fill(List<? extends Branch<?>> branches, ZoneId zone) {
    List<Map<String, String>> saved = branches.stream().map(branch -> row(branch, zone)).toList();
    form.drawWith(name, Json.text(saved));
    List<Map<String, String>> typed = typed((target, index) -> target);
    List<Map<String, String>> rows =
        form.has(field(0, "targetUrl")) && differFrom(typed) ? typed : saved;
    var prefixes = new ArrayList<String>();
    for (int index = 0; index <= rows.size(); index++) {
      prefixes.add(name + "[" + index + "]");
      // Names the row itself, for a refusal that is about none of its fields alone.
      form.replace(prefixes.getLast(), "");
      for (String column : columns) {
        form.replace(field(index, column), index < rows.size() ? rows.get(index).get(column) : "");
      }
    }
    return prefixes;
  }

  private Map<String, String> row(Branch<?> branch, ZoneId zone) {
    Map<String, Object> values = branch.toJson();
    var row = new LinkedHashMap<String, String>();
    columns.forEach(column -> row.put(column, values.getOrDefault(column, "").toString()));
    if (branch instanceof Rule rule) {
      rule.conditions()
          .forEach(
              condition ->
                  row.put(
                      condition.kind().key(),
                      condition.describe(time -> FormFields.local(time, zone))));
    }
    return row;
  }

  private String field(int row, String column) {
    return name + "[" + row + "]." + column;
  }
}
