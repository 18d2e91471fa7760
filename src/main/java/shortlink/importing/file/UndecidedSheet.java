package shortlink.importing.file;

import java.util.List;
import java.util.stream.Collectors;
import shortlink.platform.problem.Problem;

/** A workbook that waits for the option {@code sheet}. It brings the names to choose from. */
public final class UndecidedSheet extends Problem {
  private static final int MAX_LISTED = 50;

  private final transient List<String> sheets;

  UndecidedSheet(List<String> sheets) {
    super(
        400,
        "ambiguous-file",
        "The workbook has the sheets " + listed(sheets) + ". Name one of them in the option sheet.",
        "sheet");
    this.sheets = sheets.stream().limit(MAX_LISTED).toList();
  }

  static String listed(List<String> sheets) {
    return sheets.stream().limit(MAX_LISTED).map(Cells::quoted).collect(Collectors.joining(", "));
  }

  public List<String> sheets() {
    return sheets;
  }
}
