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
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileText;
import shortlink.importing.file.Row;
import shortlink.link.LinkEdit;
import shortlink.link.LinkFields;
import shortlink.link.NewLink;
import shortlink.platform.Json;
import shortlink.platform.JsonInput;
import shortlink.platform.Problem;

/** Turns rows into requests for links. Whether those may exist is for {@code Links} to say. */
final class RowReader {
  private static final Pattern BREAKS = Pattern.compile("[\\t\\n\\r\\u000b]++");
  private static final Pattern TAG_SEPARATOR = Pattern.compile("[,|\\t\\n]");
  private static final Set<String> LIVE =
      Set.of("", "active", "enabled", "live", "ok", "on", "published", "true", "yes", "1");
  private static final Set<String> OFF =
      Set.of(
          "inactive",
          "disabled",
          "deactivated",
          "banned",
          "blocked",
          "suspended",
          "paused",
          "archived",
          "hidden",
          "draft",
          "deleted",
          "off",
          "false",
          "no",
          "0");

  /**
   * What a row asks for.
   *
   * @param links more than one if the row has several addresses; the last has the clicks
   * @param whyDisabled set if the links arrive disabled
   */
  public record Reading(List<NewLink> links, @Nullable String whyDisabled) {}

  private final Columns columns;
  private final Dates dates;

  /** The link's fields that one cell gives as it is. */
  private final List<Field> plainFields;

  private final DomainAssignment assignment;
  private final Predicate<String> canOwn;

  /** {@code canOwn} says whether the importer can hand links to the user of that name. */
  RowReader(Columns columns, Dates dates, DomainAssignment assignment, Predicate<String> canOwn) {
    this.columns = columns;
    this.dates = dates;
    this.assignment = assignment;
    this.canOwn = canOwn;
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
    if (row.fault() != null) {
      throw FileText.unreadable(row.fault());
    }
    if (columns.cell(row, Field.TARGET).isEmpty()) {
      // Asked first, because a row of totals or units is better told by this than by its other
      // cells.
      throw Problem.invalid(Field.TARGET.apiName, "The cell is empty, so this row is not a link.");
    }
    List<Address> addresses = Address.of(row, columns);
    assignment.count(addresses);
    long clicks = Objects.requireNonNullElse(value(row, Field.CLICKS, Cells::count), 0L);
    long bots = Objects.requireNonNullElse(value(row, Field.BOT_CLICKS, Cells::count), 0L);
    Instant createdAt = value(row, Field.CREATED, dates::readPast);
    String whyDisabled = whyDisabled(row, clicks);
    LinkEdit fields = fields(row).set("enabled", whyDisabled == null);

    // Two addresses may differ only in hosts that are not ours, and so become one.
    var distinct = new LinkedHashMap<String, NewLink>();
    for (Address address : addresses) {
      Domain domain = assignment.domainFor(address.host());
      distinct.put(
          domain.id() + "/" + address.slug(),
          new NewLink(domain, address.slug(), fields, new NewLink.Past(createdAt, 0, 0)));
    }
    var links = new ArrayList<>(distinct.values());
    NewLink last = links.removeLast();
    links.add(
        new NewLink(last.domain(), last.slug(), fields, new NewLink.Past(createdAt, clicks, bots)));
    return new Reading(links, whyDisabled);
  }

  private LinkEdit fields(Row row) {
    String owner = columns.cell(row, Field.OWNER);
    String title = columns.unguard().apply(columns.raw(row, Field.TITLE).strip());
    LinkEdit edit = branches(row);
    plainFields.forEach(field -> edit.set(field.apiName, plain(row, field)));
    return edit.targetUrl(decoded(row, Field.TARGET))
        .set("title", BREAKS.matcher(title).replaceAll(" "))
        .tags(
            TAG_SEPARATOR
                .splitAsStream(columns.cell(row, Field.TAGS))
                .map(Cells::trim)
                .filter(tag -> !tag.isEmpty())
                .toList())
        .owner(!owner.isEmpty() && canOwn.test(owner) ? owner : null);
  }

  private @Nullable Object plain(Row row, Field field) {
    Type type = LinkFields.TYPES.get(field.apiName);
    return value(
        row,
        field,
        cell ->
            type == boolean.class
                ? (Object) Cells.flag(cell, false)
                : type == Instant.class
                    ? dates.read(cell)
                    : type == Long.class ? Cells.count(cell) : cell);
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
    String cell = columns.cell(row, field);
    if (cell.indexOf('\ufffd') >= 0) {
      throw Problem.invalid(
          field.apiName,
          "A letter was lost to a wrong encoding. Type it again, or set the option encoding.");
    }
    return cell;
  }

  private @Nullable String whyDisabled(Row row, long clicks) {
    for (Columns.Switch column : columns.switches()) {
      String why = whyOff(row, column, clicks);
      if (why != null) {
        return why;
      }
    }
    return null;
  }

  private @Nullable String whyOff(Row row, Columns.Switch column, long clicks) {
    String cell = columns.cell(row, column.place());
    try {
      return switch (column.field()) {
        case PASSWORD -> Cells.isSet(cell) ? "it had a password. Set one, then enable it" : null;
        case BANNED ->
            Cells.flag(cell, false)
                ? "the file marks it as " + Cells.word(columns.nameAt(column.place()))
                : null;
        case ENABLED -> Cells.flag(cell, true) ? null : "it was not enabled";
        default -> isLive(row, cell, clicks) ? null : "it was " + Cells.word(cell);
      };
    } catch (Problem refusal) {
      // A state may be refused for the date or limit that it rests on.
      throw refusal.field() == null ? refusal.at(columns.nameAt(column.place())) : refusal;
    }
  }

  /** A state that the link's own dates or limit will bring about again needs no disabling. */
  private boolean isLive(Row row, String cell, long clicks) {
    String state = Cells.word(cell);
    return switch (state) {
      case "scheduled" -> value(row, Field.STARTS, dates::read) != null;
      case "expired" -> value(row, Field.EXPIRES, dates::read) != null;
      case "used-up" ->
          clicks
              >= Objects.requireNonNullElse(
                  value(row, Field.MAX_CLICKS, Cells::count), Long.MAX_VALUE);
      default -> {
        if (!LIVE.contains(state) && !OFF.contains(state)) {
          throw Cells.refuse(cell, "does not say whether the link works. Use active or inactive.");
        }
        yield LIVE.contains(state);
      }
    };
  }

  private <T> @Nullable T value(Row row, Field field, Function<String, @Nullable T> reader) {
    String cell = columns.cell(row, field);
    try {
      return cell.isEmpty() ? null : reader.apply(cell);
    } catch (Problem refusal) {
      throw refusal.at(field.apiName);
    }
  }
}
