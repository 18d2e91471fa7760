package shortlink.redirect;

/** Keeps text from being read as markup. */
final class Html {
  private Html() {}

  /** For an element's content, or an attribute in double quotes. */
  static String escape(String text) {
    return text.replace("&", "&amp;").replace("\"", "&quot;").replace("<", "&lt;");
  }
}
