package shortlink.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Branding;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domain.Logo;
import shortlink.domain.Rgb;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.text.Html;
import shortlink.platform.text.Resources;
import shortlink.url.Slug;

/**
 * Sends a {@link VisitorPage} in the visitor's language and with the domain's {@link Branding}. It
 * reads only this node's memory.
 */
@Singleton
class VisitorPages {
  static final String NO_SCRIPTS = "'none'";

  private static final String STYLE = Resources.text("pages/visitor.css");

  /**
   * What all pages of a domain share: the Content-Security-Policy, and the markup from the style to
   * the heading.
   */
  private record Frame(String policy, String markup) {}

  private final Domains domains;

  /** The keys are compared by identity, so a frame goes once its domain has changed. */
  private final LoadingCache<Branding, Frame> frames =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(VisitorPages::frame);

  @Inject
  VisitorPages(Domains domains) {
    this.domains = domains;
  }

  void send(HttpServletRequest request, HttpServletResponse response, VisitorPage page) {
    send(request, response, page, page.status);
  }

  void send(
      HttpServletRequest request, HttpServletResponse response, VisitorPage page, int status) {
    send(request, response, page, status, language -> "", NO_SCRIPTS);
  }

  /** {@code content} gives the HTML that follows the page's advice. */
  void send(
      HttpServletRequest request,
      HttpServletResponse response,
      VisitorPage page,
      int status,
      Function<Language, String> content,
      String scriptSources) {
    Language language = Language.of(request.getHeader("Accept-Language"));
    Branding branding = domains.forRequest(request.getServerName()).branding();
    Frame frame = frames.get(branding);
    String heading = language.html(page.key + ".heading");
    String name = branding.name();
    byte[] bytes =
        ("<!DOCTYPE html><html lang=\""
                + language.tag()
                + "\"><meta charset=\"utf-8\">"
                + "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">"
                + "<meta name=\"robots\" content=\"noindex\"><link rel=\"icon\" href=\"data:,\">"
                + ("<title>"
                    + heading
                    + (name == null ? "" : " · " + Html.escape(name))
                    + "</title>")
                + frame.markup()
                + ("<h1>" + heading + "</h1><p>" + language.html(page.key + ".advice") + "</p>")
                + content.apply(language)
                + contact(branding.contact(), language)
                + "</main></html>")
            .getBytes(UTF_8);
    response.setStatus(status);
    response.setContentType("text/html;charset=UTF-8");
    response.setHeader("Content-Language", language.tag());
    response.setHeader("Vary", "Accept-Language");
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("Content-Security-Policy", frame.policy() + "; script-src " + scriptSources);
    response.setContentLength(bytes.length);
    try {
      response.getOutputStream().write(bytes);
    } catch (IOException visitorHasLeft) {
      // The client has gone.
    }
  }

  void sendNotFound(
      HttpServletRequest request, HttpServletResponse response, Domain domain, String slug) {
    send(
        request,
        response,
        VisitorPage.NOT_FOUND,
        VisitorPage.NOT_FOUND.status,
        language ->
            Slug.parse(slug)
                .map(missed -> searchAndCreate(request, domain, missed, language))
                .orElse(""),
        NO_SCRIPTS);
  }

  /**
   * For a user of the service. The page cannot know who is one, so both lead through the sign-in.
   */
  private static String searchAndCreate(
      HttpServletRequest request, Domain domain, Slug slug, Language language) {
    String list = request.getContextPath() + "/admin/";
    String search = new UrlEncoded().with("q", slug.text()).toQuery();
    String create =
        new UrlEncoded()
            .with("slug", slug.text())
            .with("domain", domain.isDefault() ? "" : domain.host())
            .toQuery();
    return "<p class=\"more\">%s <a href=\"%s\">%s</a> · <a href=\"%s\">%s</a></p>"
        .formatted(
            language.html("notFound.account"),
            Html.escape(list + search),
            language.html("notFound.search"),
            Html.escape(list + create),
            language.html("notFound.create"));
  }

  private static Frame frame(Branding branding) {
    Rgb color = branding.color();
    String style =
        color == null
            ? STYLE
            : STYLE
                + ":root{--accent:%s;--on-accent:%s}main{border-top:6px solid var(--accent)}"
                    .formatted(color, color.readableText());
    // No form-action: browsers apply it to the redirect that follows a form, which may lead
    // anywhere.
    String policy =
        "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; style-src 'sha256-%s'; img-src data:"
            .formatted(Base64.getEncoder().encodeToString(DigestUtils.sha256(style)));
    Logo logo = branding.logo();
    String name = branding.name();
    String header =
        (logo == null ? "" : "<img src=\"" + logo.dataUri() + "\" alt=\"\">")
            + (name == null ? "" : "<bdi>" + Html.escape(name) + "</bdi>");
    return new Frame(
        policy,
        "<style>"
            + style
            + "</style><main>"
            + (header.isEmpty() ? "" : "<header>" + header + "</header>"));
  }

  private static String contact(@Nullable String contact, Language language) {
    if (contact == null) {
      return "";
    }

    return "<footer>%s <a href=\"%s\" rel=\"noreferrer\">%s</a></footer>"
        .formatted(
            language.html("contact"),
            Html.escape(Branding.contactUrl(contact)),
            Html.escape(contact.replaceFirst("^https?://", "")));
  }
}
