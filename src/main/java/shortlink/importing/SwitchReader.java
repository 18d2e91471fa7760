package shortlink.importing;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.Row;
import shortlink.platform.problem.Problem;

/** Reads the columns that can switch a link off: its password, ban, state and the like. */
final class SwitchReader {
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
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

  private static final Pattern REDIRECT = Pattern.compile("30[12378]");

  private final Columns columns;
  private final Dates dates;

  SwitchReader(Columns columns, Dates dates) {
    this.columns = columns;
    this.dates = dates;
  }

  /** Null if the link arrives enabled. */
  @Nullable String whyDisabled(Row row, long clicks, List<String> notes) {
    String why = null;
    for (Columns.Switch column : columns.switches()) {
      if (column.field() != Field.HAD_RULES) {
        why = why != null ? why : whyOff(row, column, clicks);
      } else if (Cells.isSet(columns.cell(row, column.index()))) {
        notes.add(
            "It had redirect rules, which are not imported, so every visitor gets its main target. Add the rules to the link.");
      }
    }
    return why;
  }

  /**
   * For a link that exists, or null if the row does not say. A state such as expired is no switch,
   * and not being banned elsewhere enables nothing here.
   */
  @Nullable Boolean isEnabled(Row row) {
    Boolean enabled = null;
    for (Columns.Switch column : columns.switches()) {
      String word = Cells.word(columns.cell(row, column.index()));
      boolean state = column.field() == Field.STATE;
      if (column.field() == Field.ENABLED) {
        return !Boolean.FALSE.equals(enabled) && whyOff(row, column, 0) == null;
      } else if (state
          ? OFF.contains(word)
          : column.field() == Field.BANNED && whyOff(row, column, 0) != null) {
        enabled = false;
      } else if (state && enabled == null && !word.isEmpty() && LIVE.contains(word)) {
        enabled = true;
      }
    }
    return enabled;
  }

  boolean hadPassword(Row row) {
    return columns.switches().stream()
        .anyMatch(column -> column.field() == Field.PASSWORD && whyOff(row, column, 0) != null);
  }

  /** Whether browsers keep this redirect. Empty unless the row's state is the status of one. */
  Optional<Boolean> isPermanent(Row row) {
    return Optional.of(columns.cell(row, Field.STATE))
        .filter(REDIRECT.asMatchPredicate())
        .map(List.of("301", "308")::contains);
  }

  private @Nullable String whyOff(Row row, Columns.Switch column, long clicks) {
    String cell = columns.cell(row, column.index());
    try {
      return switch (column.field()) {
        case PASSWORD ->
            Cells.isSet(cell)
                ? "it had a password or a secret key. Set a password, then enable it"
                : null;
        case BANNED ->
            TIME.matcher(cell).matches() || Cells.flag(cell, false)
                ? "the file marks it as "
                    + (columns.keys().get(column.index()).contains("banned")
                        ? "banned"
                        : "disabled")
                : null;
        case ENABLED -> Cells.flag(cell, true) ? null : "it was not enabled";
        default -> isLive(row, cell, clicks) ? null : "it was " + Cells.word(cell);
      };
    } catch (Problem refusal) {
      // A state may be refused for the date or limit that it rests on.
      throw refusal.field() == null ? refusal.at(columns.nameAt(column.index())) : refusal;
    }
  }

  /** A state that the link's own dates or limit will bring about again needs no disabling. */
  private boolean isLive(Row row, String cell, long clicks) {
    String state = Cells.word(cell);
    return switch (state) {
      case "scheduled" -> columns.value(row, Field.STARTS, dates::read) != null;
      case "expired" -> columns.value(row, Field.EXPIRES, dates::read) != null;
      case "used-up" ->
          clicks
              >= Objects.requireNonNullElse(
                  columns.value(row, Field.MAX_CLICKS, Cells::count), Long.MAX_VALUE);
      default -> {
        if (state.matches("\\d{3}")) {
          if (!REDIRECT.matcher(state).matches()) {
            throw Cells.refuse(cell, "is not the status of a redirect, so this row is not a link.");
          }
          yield true;
        }
        if (!LIVE.contains(state) && !OFF.contains(state)) {
          throw Cells.refuse(cell, "does not say whether the link works. Use active or inactive.");
        }
        yield LIVE.contains(state);
      }
    };
  }
}
