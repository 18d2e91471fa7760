package shortlink.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import shortlink.platform.Resources;

/** The pages that a visitor sees instead of a redirect. None shows anything of the link. */
enum VisitorPage {
  NOT_FOUND(
      404,
      "This link doesn’t exist",
      "Check the address for typing mistakes. Capital letters matter."),
  NOT_YET(
      404,
      "This link isn’t open yet",
      "The address is right, and it will work later. Please come back then."),
  GONE(
      410,
      "This link is no longer available",
      "It has expired or been turned off. Ask whoever shared it for a new one."),
  WRONG_METHOD(405, "This link can only be opened", "Open it in a browser."),
  BAD_PATH(
      400, "This address can’t be opened", "Its path has a backslash or a part that is only dots."),
  TOO_LONG(414, "This address is too long", "Try again without the part after the question mark."),
  UNAVAILABLE(
      503,
      "This link can’t be opened right now",
      "The service is having trouble. Please try again in a moment."),
  BUSY(503, "The service is busy", "Nothing was done. Please try again in a moment."),
  INCOMPLETE(400, "That did not arrive whole", "Nothing was done. Please go back and try again."),
  PASSWORD(200, "This link has a password", "Whoever shared the link can tell you."),
  CONTINUE(
      200,
      "Open this link?",
      "It works only a limited number of times, and this will be one of them.");

  private static final String STYLE = Resources.text("pages/visitor.css");

  /**
   * No form-action: browsers apply it to the redirect that follows a form, which may lead anywhere.
   */
  private static final String POLICY =
      "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; style-src 'sha256-"
          + Base64.getEncoder().encodeToString(DigestUtils.sha256(STYLE))
          + "'";

  private final int status;
  private final String heading;
  private final String advice;

  VisitorPage(int status, String heading, String advice) {
    this.status = status;
    this.heading = heading;
    this.advice = advice;
  }

  void send(HttpServletResponse response) {
    send(response, status);
  }

  void send(HttpServletResponse response, int code) {
    send(response, code, "", "'none'");
  }

  /** {@code form} is HTML. */
  void send(HttpServletResponse response, int code, String form, String scriptSources) {
    byte[] page =
        ("<!DOCTYPE html><html lang=\"en\"><meta charset=\"utf-8\">"
                + "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">"
                + "<meta name=\"robots\" content=\"noindex\"><link rel=\"icon\" href=\"data:,\">"
                + ("<title>" + heading + "</title><style>" + STYLE + "</style>")
                + ("<main><h1>" + heading + "</h1><p>" + advice + "</p>" + form + "</main></html>"))
            .getBytes(UTF_8);
    response.setStatus(code);
    response.setContentType("text/html;charset=UTF-8");
    response.setHeader("Cache-Control", "no-store");
    response.setHeader(
        "Content-Security-Policy", POLICY + "; img-src data:; script-src " + scriptSources);
    response.setContentLength(page.length);
    try {
      response.getOutputStream().write(page);
    } catch (IOException visitorHasLeft) {
      // Nobody is there to tell.
    }
  }
}
