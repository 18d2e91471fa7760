package shortlink.importing.file;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.TagNames;
import shortlink.platform.http.Query;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Records;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;
import shortlink.url.Slug;

/**
 * What a file cannot say for itself. A null part is worked out from the file.
 *
 * @param domain for rows that name none of ours; null for the default one
 * @param forwardQuery for rows that do not say; null to do as their source did
 * @param team for rows that name none; null for the importer's own workspace
 * @param tag one more for every link
 * @param slug the link of a visit log that names none
 * @param update true to change the links that exist; never false
 */
public record ImportOptions(
    @Flat.Inline Format format,
    @Nullable String domain,
    @Nullable Boolean forwardQuery,
    @Nullable String team,
    @Nullable String tag,
    @Nullable Slug slug,
    @Nullable Boolean update) {

  /**
   * How to read the file.
   *
   * @param zone of the times that name none
   * @param headerRow as a spreadsheet numbers it; 0 for a sheet without a header
   * @param table which of a database's tables to read
   * @param sheet which of a workbook's sheets to read
   */
  public record Format(
      @Nullable DateOrder dateOrder,
      @Nullable ZoneId zone,
      @Nullable Charset encoding,
      @Nullable Delimiter delimiter,
      @Nullable Integer headerRow,
      @Nullable ColumnChoices columns,
      @Nullable String table,
      @Nullable String sheet) {}

  public static final List<String> NAMES = List.copyOf(Records.types(ImportOptions.class).keySet());

  public static ImportOptions parse(Query query) {
    return new ImportOptions(
        new Format(
            query.parsed("dateOrder", typed -> Text.choice("dateOrder", typed, DateOrder.values())),
            query.parsed("zone", ImportOptions::zone),
            query.parsed("encoding", ImportOptions::encoding),
            query.parsed("delimiter", typed -> Text.choice("delimiter", typed, Delimiter.values())),
            query.parsed("headerRow", typed -> query.number("headerRow", 0, Row.MAX_PER_FILE, 0)),
            query.parsed("columns", ColumnChoices::parse),
            query.parsed("table", typed -> typed),
            query.parsed("sheet", typed -> typed)),
        query.text("domain"),
        query.parsed("forwardQuery", typed -> Text.flag("forwardQuery", typed)),
        query.text("team"),
        query.parsed("tag", typed -> TagNames.check("tag", typed)),
        query.parsed("slug", Slug::chosen),
        query.flag("update") ? true : null);
  }

  ColumnChoices choices() {
    return new ColumnChoices(
        Objects.requireNonNullElse(format.columns(), ColumnChoices.NONE).fields(), updates());
  }

  public boolean updates() {
    return update != null;
  }

  /** In the words that {@link #parse} reads. */
  public Map<String, String> words() {
    var words = new HashMap<String, String>();
    Records.values(this)
        .forEach(
            (name, value) ->
                words.compute(
                    name,
                    (key, absent) ->
                        value instanceof Enum<?> choice
                            ? Text.word(choice)
                            : Objects.toString(value, null)));
    return words;
  }

  /** An offset's plus sign arrives as a space unless it is encoded, and is trimmed by now. */
  private static ZoneId zone(String typed) {
    return Text.zone(Character.isDigit(typed.charAt(0)) ? "+" + typed : typed);
  }

  private static Charset encoding(String typed) {
    try {
      return Charset.forName(typed);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid(
          "encoding", "Use the name of an encoding, such as UTF-8 or windows-1251.");
    }
  }
}
