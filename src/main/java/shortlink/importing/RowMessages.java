package shortlink.importing;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.Row;
import shortlink.link.Creation;
import shortlink.link.NewLink;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.LinkState;
import shortlink.platform.problem.Problem;

/** What an import's report says about a row. */
public final class RowMessages {
  public static final String UPDATE_ADVICE =
      "Choose another slug, or set the option update to change that link.";

  private final FileInspection inspection;
  private final Columns columns;

  RowMessages(FileInspection inspection) {
    this.inspection = inspection;
    this.columns = inspection.table().columns();
  }

  /** What to know about the links that a row has made or changed, or empty. */
  String note(RowReader.Reading reading, List<Creation> results) {
    for (Creation result : results) {
      if (result instanceof Creation.Created(Link link)) {
        List<NewLink> links = reading.links();
        String pair = links.size() == 1 ? "" : severalAddresses(links, results.getLast());
        LinkState state = link.stateAt(inspection.dates().now());
        String off =
            reading.whyDisabled() != null
                ? "Arrives disabled, because " + reading.whyDisabled() + ". "
                : state == LinkState.ACTIVE
                    ? ""
                    : "Arrives " + state.toString().replace('-', ' ') + ". ";
        return (pair + off + String.join(" ", reading.notes())).strip();
      }
    }
    RowReader.Edit edit = reading.edit();
    return edit == null ? "" : String.join(" ", edit.notes());
  }

  /**
   * Clicks that the last address cannot take go to no other, or they would count twice once the row
   * is mended and run again.
   */
  private static String severalAddresses(List<NewLink> links, Creation ofLast) {
    NewLink last = links.getLast();
    long imported = Objects.requireNonNull(last.past()).clicks();
    String known = last.slug() + " is here already, so no clicks are added. ";
    String clicks =
        switch (ofLast) {
          case Creation.Created made -> "The clicks go to " + last.slug() + ". ";
          case Creation.Unchanged same -> known;
          case Creation.Updated same -> known;
          default ->
              imported == 0
                  ? ""
                  : "The row's "
                      + imported
                      + (imported == 1 ? " click was" : " clicks were")
                      + " not imported, because "
                      + last.slug()
                      + " was rejected. Mend that address and run the file again. ";
        };
    return links.stream()
            .map(link -> String.valueOf(link.slug()))
            .collect(Collectors.joining(" and "))
        + " are addresses of one link, which are separate links here. "
        + clicks;
  }

  /** Names the column as the file does. */
  String reason(Problem problem) {
    String field = problem.field();
    if (field == null) {
      return problem.detail();
    }
    if (field.equals(Field.TARGET.apiName) && !columns.indexes().containsKey(Field.TARGET)) {
      return "You have no link at this address, and the file has no target to make one with.";
    }
    String column = Field.named(field).map(columns::nameOf).orElse(Cells.excerpt(field));
    return column + ": " + problem.detail();
  }

  /** Empty unless some of the row's cells were not used. */
  String unchanged(Row row, NewLink request) {
    boolean saysMore =
        columns.indexes().keySet().stream()
            .anyMatch(field -> field != Field.TARGET && !columns.cell(row, field).isEmpty());
    return request.slug() == null && saysMore
        ? "An earlier row or import made a link to this target, so this row's title, tags, clicks and other cells were not used. Give it a slug to make a link of its own."
        : "";
  }

  static String taken(NewLink request, Creation.Taken taken) {
    return taken.target() == null
        ? request.slug() + ": " + taken.problem().detail()
        : "The slug "
            + request.slug()
            + " is taken by a link to "
            + Cells.excerpt(taken.target().text())
            + ". "
            + UPDATE_ADVICE;
  }

  static String noLink(LinkName visited) {
    return "There is no link "
        + visited.slug()
        + " on "
        + visited.domain().host()
        + " that you may edit. Import the links first, or set the option domain.";
  }
}
