package shortlink.redirect;

/**
 * The pages that a visitor sees instead of a redirect. Only a preview shows anything of the link.
 */
enum VisitorPage {
  NOT_FOUND(404, "notFound"),
  NOT_YET(404, "notYet"),
  GONE(410, "gone"),
  WRONG_METHOD(405, "wrongMethod"),
  BAD_PATH(400, "badPath"),
  TOO_LONG(414, "tooLong"),
  UNAVAILABLE(503, "unavailable"),
  BUSY(503, "busy"),
  INCOMPLETE(400, "incomplete"),
  PASSWORD(200, "password"),
  CONTINUE(200, "continue"),
  PREVIEW(200, "preview"),
  PROTECTED(200, "protected");

  final int status;

  /**
   * A {@link Language} has the page's texts under this key, as {@code .heading} and {@code
   * .advice}.
   */
  final String key;

  VisitorPage(int status, String key) {
    this.status = status;
    this.key = key;
  }
}
