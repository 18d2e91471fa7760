package shortlink.importing.file;

import org.jspecify.annotations.Nullable;

/**
 * One column, as a preview shows it. The jobs of an earlier release have only its first two parts.
 *
 * @param field null if it is left out
 * @param reference what the option {@code columns} may call it
 * @param assigned whether that option has decided it
 * @param example its first cell that is not empty, without anything private
 */
public record Column(
    String name,
    @Nullable String field,
    @Nullable String reference,
    @Nullable Boolean assigned,
    @Nullable String example) {
  public Column withoutExample() {
    return new Column(name, field, reference, assigned, null);
  }

  /** For a message. */
  String quoted() {
    return name.isEmpty() ? String.valueOf(reference) : Cells.quoted(name);
  }
}
