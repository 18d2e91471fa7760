package shortlink.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.CaptchaRequired;
import shortlink.abuse.WriteLimiter;
import shortlink.account.PasswordHash;
import shortlink.click.Referrer;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.assets.Assets;
import shortlink.platform.http.Responses;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.problem.TooManyRequests;
import shortlink.platform.text.Html;

/**
 * The page in front of a link with a password or a click limit. Its form posts to the link itself.
 */
@Singleton
class PasswordPage {
  private static final int MAX_FORM_BYTES = 4_096;

  private final WriteLimiter limiter;
  private final Assets assets;
  private final VisitorPages pages;

  @Inject
  PasswordPage(WriteLimiter limiter, Assets assets, VisitorPages pages) {
    this.limiter = limiter;
    this.assets = assets;
    this.pages = pages;
  }

  /**
   * What a page's form carries.
   *
   * @param referrer the visitor's own, since the POST's is this page
   * @param ticket tells a second submit of one page from a second visitor; null if there is none
   */
  record Form(String referrer, @Nullable UUID ticket, UrlEncoded fields) {
    static Form read(HttpServletRequest request) throws IOException {
      UrlEncoded fields =
          UrlEncoded.parse(new String(request.getInputStream().readNBytes(MAX_FORM_BYTES), UTF_8));
      String ticket = fields.get("ticket");
      return new Form(
          fields.get("referrer"),
          ticket.isEmpty() ? null : UUID.nameUUIDFromBytes(ticket.getBytes(UTF_8)),
          fields);
    }
  }

  /**
   * False if the visitor may not pass, and a page has been sent. A link without a password lets
   * everyone pass, since it may have had one when the page was opened.
   */
  boolean pass(
      HttpServletRequest request, HttpServletResponse response, RedirectPolicy link, Form form)
      throws IOException {
    PasswordHash password = link.limits().password();
    try {
      if (password != null) {
        String typed = form.fields().get("password");
        limiter.admitAnonymous(request, form.fields().get(WriteLimiter.CAPTCHA_FIELD));
        if (typed.isEmpty() || !password.matches(typed)) {
          throw Problem.forbidden("That is not the password.");
        }
      }
      return true;
    } catch (Problem refusal) {
      Responses.retryAfter(response, refusal);
      askPassword(request, response, form.referrer(), refusal);
      return false;
    }
  }

  void askPassword(
      HttpServletRequest request,
      HttpServletResponse response,
      @Nullable String referrer,
      @Nullable Problem refusal)
      throws IOException {

    Optional<String> challenge = limiter.challengeDue(request, null);
    pages.send(
        request,
        response,
        VisitorPage.PASSWORD,
        refusal == null ? 200 : refusal.status(),
        language ->
            form(
                language,
                referrer,
                field(language, refusal) + challenge.map(due -> captcha(language, due)).orElse("")),
        assets.cspSources());
  }

  void askToContinue(
      HttpServletRequest request, HttpServletResponse response, @Nullable String referrer) {
    pages.send(
        request,
        response,
        VisitorPage.CONTINUE,
        200,
        language -> form(language, referrer, ""),
        VisitorPages.NO_SCRIPTS);
  }

  private static String field(Language language, @Nullable Problem refusal) {
    return ("<label for=\"password\">" + language.html("password.label") + "</label>")
        + "<input id=\"password\" name=\"password\" type=\"password\" autocomplete=\"off\" required autofocus"
        + (refusal == null
            ? ">"
            : " aria-describedby=\"error\"><p id=\"error\" class=\"error\" role=\"alert\">"
                + reason(language, refusal)
                + "</p>");
  }

  private static String reason(Language language, Problem refusal) {
    return switch (refusal) {
      case TooManyRequests limited ->
          language
              .html("password.tooMany")
              .replace("{seconds}", Long.toString(limited.retryAfterSeconds()));
      case CaptchaRequired unsolved -> language.html("captcha.required");
      default -> language.html(refusal.isUnavailable() ? "unavailable.advice" : "password.wrong");
    };
  }

  private String captcha(Language language, String challenge) {
    return """
        <div data-captcha="%s" data-checking="%s" data-checked="%s" data-failed="%s">\
        <noscript><p class="error">%s</p></noscript></div><script defer src="%s"></script>"""
        .formatted(
            Html.escape(challenge),
            language.html("captcha.checking"),
            language.html("captcha.checked"),
            language.html("captcha.failed"),
            language.html("captcha.needsScript"),
            Html.escape(assets.url("captcha.js")));
  }

  private static String form(Language language, @Nullable String referrer, String fields) {
    String carried =
        referrer == null || referrer.isEmpty() ? "" : "https://" + Referrer.host(referrer);
    return "<form method=\"post\">"
        + fields
        + ("<input type=\"hidden\" name=\"referrer\" value=\"" + Html.escape(carried) + "\">")
        + ("<input type=\"hidden\" name=\"ticket\" value=\"" + UUID.randomUUID() + "\">")
        + ("<button>" + language.html("open") + "</button></form>");
  }
}
