package shortlink.importing.file;

/** What separates the cells of a row. */
public enum Delimiter {
  COMMA(',', "CSV with commas"),
  SEMICOLON(';', "CSV with semicolons"),
  TAB('\t', "CSV with tabs"),
  /** The whole line is one cell. U+FFFF is reserved never to occur in text. */
  NONE('\uffff', "a list of URLs");

  final char character;
  final String format;

  Delimiter(char character, String format) {
    this.character = character;
    this.format = format;
  }

  /** Whether that is how {@link Table#format} names a file with this delimiter. */
  public boolean isOf(String tableFormat) {
    return format.equals(tableFormat);
  }
}
