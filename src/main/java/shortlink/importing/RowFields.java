package shortlink.importing;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.Row;
import shortlink.link.model.FieldInput;
import shortlink.link.model.FieldType;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** A link's fields as one row of a file gives them. */
final class RowFields implements FieldInput {
  private final Row row;
  private final Columns columns;
  private final Dates dates;
  private final @Nullable String extraTag;
  private final List<String> notes;

  /** {@code notes} is told what had to be cut. */
  RowFields(Row row, Columns columns, Dates dates, @Nullable String extraTag, List<String> notes) {
    this.row = row;
    this.columns = columns;
    this.dates = dates;
    this.extraTag = extraTag;
    this.notes = notes;
  }

  @Override
  public @Nullable Boolean flag(String name) {
    return value(name, cell -> Cells.word(cell).isEmpty() ? null : Cells.flag(cell, false));
  }

  @Override
  public @Nullable Long number(String name) {
    return value(name, Cells::count);
  }

  @Override
  public @Nullable Instant time(String name) {
    return value(name, field(name) == Field.EXPIRES ? dates::readEnd : dates::read);
  }

  @Override
  public @Nullable String text(String name) {
    return value(name, cell -> Text.line(name, cell, FieldType.MAX_TEXT_LENGTH));
  }

  @Override
  public String prose(String name, FieldType.Prose type) {
    return Labels.prose(
        name, columns.unguard().apply(columns.raw(row, field(name)).strip()), type, notes);
  }

  @Override
  public @Nullable String url(String name) {
    if (field(name) == Field.TARGET) {
      return value(name, cell -> columns.source().target(decoded(cell, name), notes));
    }
    return value(name, cell -> Cells.word(cell).isEmpty() ? null : decoded(cell, name));
  }

  @Override
  public List<String> strings(String name) {
    return Labels.tags(columns.cell(row, field(name)), extraTag, notes);
  }

  /** Rules and a split are JSON, as in the API. */
  @Override
  public List<JsonInput> objects(String name) {
    String cell = decoded(columns.cell(row, field(name)), name);
    return cell.isEmpty() ? List.of() : parse(name, cell).objects(name);
  }

  static JsonInput parse(String name, String cell) {
    try {
      return JsonInput.parse("{\"" + name + "\":" + cell + "}").only(List.of(name));
    } catch (Problem malformed) {
      throw Problem.invalid(name, "Use a JSON array, as the export writes it.");
    }
  }

  private static String decoded(String cell, String name) {
    if (cell.indexOf('\ufffd') >= 0) {
      throw Problem.invalid(
          name,
          "A letter was lost to a wrong encoding. Type it again, or set the option encoding.");
    }
    return cell;
  }

  private <T> @Nullable T value(String name, Function<String, @Nullable T> reader) {
    return columns.value(row, field(name), reader);
  }

  private static Field field(String name) {
    return Field.named(name).orElseThrow();
  }
}
