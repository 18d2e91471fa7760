package shortlink.platform.text;

/** Keeps text from being read as markup. */
public final class Html {
  private Html() {}

  /** For an element's content, or an attribute in double quotes. */
  public static String escape(String text) {
    return text.replace("&", "&amp;").replace("\"", "&quot;").replace("<", "&lt;");
  }
}
