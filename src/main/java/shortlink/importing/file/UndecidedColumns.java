package shortlink.importing.file;

import java.util.List;
import shortlink.platform.problem.Problem;

/**
 * A file that waits for the option {@code columns}. It brings what a form needs to ask for that.
 */
public final class UndecidedColumns extends Problem {
  private final String reason;
  private final transient List<Column> columns;
  private final transient List<Column> undecided;

  UndecidedColumns(String reason, String example, List<Column> columns, List<Column> undecided) {
    super(
        400,
        "ambiguous-file",
        reason + " Set the option columns, such as to " + example + ".",
        "columns");
    this.reason = reason;
    this.columns = columns;
    this.undecided = undecided;
  }

  /** Without the advice for the API. */
  public String reason() {
    return reason;
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Column> undecided() {
    return undecided;
  }
}
