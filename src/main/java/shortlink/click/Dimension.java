package shortlink.click;

/**
 * A way to break people's clicks down. The order is that of the values in a stored {@link
 * ClickDetails}, so a new dimension goes last. {@code docs/developing/extending.md} has the steps.
 */
public enum Dimension {
  REFERRERS('R', "referrer"),
  COUNTRIES('C', "country"),
  BROWSERS('W', "browser"),
  SYSTEMS('S', "system"),
  DEVICES('D', "device"),
  DESTINATIONS('T', "destination"),
  /** It means something only within one link. */
  ADDRESSES('A', "address");

  /** A capital that begins its lines in stored counts. */
  public final char letter;

  /** Its name in a click event. */
  public final String eventField;

  Dimension(char letter, String eventField) {
    this.letter = letter;
    this.eventField = eventField;
  }
}
