package shortlink.importing;

import jakarta.json.JsonValue;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Row;
import shortlink.importing.file.Source;
import shortlink.link.LinkEdit;
import shortlink.link.NewLink;
import shortlink.link.model.LinkFields;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;
import shortlink.url.Slug;

/** Turns rows into requests for links. Whether those may exist is for {@code Links} to say. */
final class RowReader {
  /**
   * What a row asks for.
   *
   * @param links more than one if the row has several addresses; the last has the clicks
   * @param whyDisabled set if the links arrive disabled
   * @param notes what else differs from the row
   */
  public record Reading(List<NewLink> links, @Nullable String whyDisabled, List<String> notes) {}

  private final Columns columns;
  private final Source source;
  private final Dates dates;
  private final SwitchReader switches;
  private final DomainAssignment assignment;
  private final ImportOwnership workspaces;
  private final ImportOptions options;

  /** The link's fields that one cell gives as it is. */
  private final List<Field> plainFields;

  RowReader(
      FileInspection file,
      ImportOptions options,
      DomainAssignment assignment,
      ImportOwnership workspaces) {
    this.columns = file.table().columns();
    this.source = columns.source();
    this.dates = file.dates();
    this.switches = new SwitchReader(columns, dates);
    this.options = options;
    this.assignment = assignment;
    this.workspaces = workspaces;
    var special =
        EnumSet.of(Field.TARGET, Field.TITLE, Field.TAGS, Field.ENABLED, Field.RULES, Field.SPLIT);
    this.plainFields =
        columns.places().keySet().stream()
            .filter(
                field -> LinkFields.TYPES.containsKey(field.apiName) && !special.contains(field))
            .toList();
  }

  /** Or a {@link Problem} that says why the row is rejected. */
  Reading read(Row row) {
    if (columns.cell(row, Field.TARGET).isEmpty()) {
      // Asked first, because a row of totals or units is better told by this than by its other
      // cells.
      throw Problem.invalid(Field.TARGET.apiName, "The cell is empty, so this row is not a link.");
    }
    List<Address> addresses = Address.of(row, columns, assignment.contextPath());
    assignment.count(addresses);
    var notes = new ArrayList<String>();
    NewLink.Past past = past(row, notes);
    String whyDisabled = switches.whyDisabled(row, past.clicks(), notes);
    LinkEdit fields = fields(row, notes).set("enabled", whyDisabled == null);
    // Two addresses may differ only in hosts that are not ours, and so become one.
    var distinct = new LinkedHashMap<String, NewLink>();
    for (Address address : addresses) {
      Domain domain = assignment.domainFor(address.host());
      Slug slug = address.slug();
      if (slug != null && source.ignoresCase() && !slug.equals(slug.lowerCase())) {
        slug = slug.lowerCase();
        notes.add(
            "The slug is now in lower case, so that it works in any case, as in "
                + source.service
                + ".");
      }
      distinct.put(
          domain.id() + "/" + slug,
          new NewLink(domain, slug, fields, new NewLink.Past(past.createdAt(), 0, 0)));
    }
    var links = new ArrayList<>(distinct.values());
    NewLink last = links.removeLast();
    links.add(new NewLink(last.domain(), last.slug(), fields, past));
    return new Reading(links, whyDisabled, notes.stream().distinct().toList());
  }

  private NewLink.Past past(Row row, List<String> notes) {
    // A count affects visitors only under a limit.
    boolean limited = columns.value(row, Field.MAX_CLICKS, Cells::count) != null;
    long clicks =
        Objects.requireNonNullElse(
            limited
                ? columns.value(row, Field.CLICKS, Cells::count)
                : optional(row, Field.CLICKS, Cells::count, notes),
            0L);
    long bots =
        Objects.requireNonNullElse(optional(row, Field.BOT_CLICKS, Cells::count, notes), 0L);
    Instant createdAt = optional(row, Field.CREATED, dates::readPast, notes);
    if (limited && bots > 0 && source.limitCountsBots()) {
      notes.add(
          "Its bots' visits count as clicks, because they counted towards its limit in "
              + source.service
              + ".");
      return new NewLink.Past(createdAt, clicks + bots, 0);
    }
    return new NewLink.Past(createdAt, clicks, bots);
  }

  private LinkEdit fields(Row row, List<String> notes) {
    LinkEdit edit =
        branches(row)
            .set(
                "forwardQuery",
                Objects.requireNonNullElse(options.forwardQuery(), source.forwardsQuery()))
            .set("replaceQuery", source.replacesQuery())
            .set("forwardPath", source.forwardsPath());
    for (Field field : plainFields) {
      boolean unseen = field == Field.EXTERNAL_ID || field == Field.WATCH;
      Object value =
          unseen
              ? optional(row, field, cell -> plain(field, cell), notes)
              : columns.value(row, field, cell -> plain(field, cell));
      if (value != null) {
        edit.set(field.apiName, value);
      }
    }
    workspaces.assign(edit, columns.cell(row, Field.OWNER), columns.cell(row, Field.TEAM), notes);
    return edit.targetUrl(source.target(decoded(row, Field.TARGET)))
        .set(
            "title",
            Labels.title(columns.unguard().apply(columns.raw(row, Field.TITLE).strip()), notes))
        .tags(Labels.tags(columns.cell(row, Field.TAGS), options.tag(), notes));
  }

  private @Nullable Object plain(Field field, String cell) {
    Type type = LinkFields.TYPES.get(field.apiName);
    if (type == boolean.class) {
      return Cells.word(cell).isEmpty() ? null : Cells.flag(cell, false);
    }
    if (type == Instant.class) {
      return field == Field.EXPIRES ? dates.readEnd(cell) : dates.read(cell);
    }
    if (type == String.class) {
      return Text.line(field.apiName, cell, LinkEdit.MAX_TEXT_LENGTH);
    }
    return type == Long.class
        ? Cells.count(cell)
        : Cells.word(cell).isEmpty() ? null : whole(cell, field);
  }

  /** Rules and a split are JSON, as in the API. */
  private LinkEdit branches(Row row) {
    String rules = decoded(row, Field.RULES);
    String split = decoded(row, Field.SPLIT);
    if (rules.isEmpty() && split.isEmpty()) {
      return new LinkEdit();
    }
    return LinkEdit.fromJson(
        JsonInput.parse(
            Json.text(
                Map.of("rules", array(rules, Field.RULES), "split", array(split, Field.SPLIT)))));
  }

  private JsonValue array(String cell, Field field) {
    try {
      return cell.isEmpty()
          ? JsonValue.NULL
          : JsonInput.parse("{\"items\":" + cell + "}")
              .only(List.of("items"))
              .raw()
              .getValue("/items");
    } catch (Problem malformed) {
      throw Problem.invalid(field.apiName, "Use a JSON array, as the export writes it.");
    }
  }

  private String decoded(Row row, Field field) {
    return whole(columns.cell(row, field), field);
  }

  private static String whole(String cell, Field field) {
    if (cell.indexOf('\ufffd') >= 0) {
      throw Problem.invalid(
          field.apiName,
          "A letter was lost to a wrong encoding. Type it again, or set the option encoding.");
    }
    return cell;
  }

  /** For a cell that no visitor depends on, which never costs the link. */
  private <T> @Nullable T optional(
      Row row, Field field, Function<String, @Nullable T> reader, List<String> notes) {
    try {
      return columns.value(row, field, reader);
    } catch (Problem unreadable) {
      notes.add(columns.nameOf(field) + " was left out: " + unreadable.detail());
      return null;
    }
  }
}
