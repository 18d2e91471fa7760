package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.ZoneId;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import shortlink.account.SignIns;
import shortlink.click.Agent;
import shortlink.click.ClickDetails;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Viewer;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Secrets;

/** The ways to sign in that this service offers, and what their pages share. */
@Named
@RequestScoped
public class SignInWays {
  /** A page's name and a query. Nothing of this shape can leave {@code /admin/}. */
  private static final Pattern OUR_PAGE =
      Pattern.compile("(?:[a-z][a-z-]*(?:\\.csv)?)?(?:\\?[\\w.*%+&=-]*)?");

  @Inject Viewer viewer;
  @Inject Form form;
  @Inject Settings settings;

  public boolean passwords() {
    return settings.passwordSignIn;
  }

  /** With passwords off, the form is there only while it is the admin's way back in. */
  public boolean passwordForm() {
    return settings.passwordSignIn || settings.adminReset;
  }

  public boolean provider() {
    return settings.oidc.isPresent();
  }

  /** For how long a linked user's access lasts without the provider. */
  public String grace() {
    return settings.oidc.map(oidc -> Formats.count(oidc.graceDays(), "day")).orElse("");
  }

  /**
   * The address that starts an OpenID Connect flow, with that parameter for {@code OidcPage}. It is
   * a link, because the Content-Security-Policy lets no form lead to another site. It is on the
   * base URL from any domain, because the provider comes back there and the flow needs that host's
   * cookie.
   */
  public String providerUrl(String name, String value) {
    return settings.baseUrl
        + "/admin/oidc"
        + new UrlEncoded().with("start", startToken()).with(name, value).toQuery();
  }

  /**
   * Proves that a flow began on this host. It appears in a URL, so it differs from the CSRF token.
   */
  public String startToken() {
    return DigestUtils.sha256Hex("oidc start " + viewer.token());
  }

  /**
   * Gives someone who is not signed in the cookie that protects the form and encrypts the state of
   * an OpenID Connect flow.
   */
  public void ensureCookie() {
    if (viewer.token().isEmpty()) {
      viewer.keepToken(Secrets.base62(SignIns.TOKEN_LENGTH));
    }
  }

  /**
   * The browser that is signing in. Where no form names its zone, the dashboard's script does on
   * the first page.
   */
  SignIns.Browser browser() {
    Agent agent = Agent.of(viewer.request().getHeader("User-Agent"));
    return new SignIns.Browser(
        Stream.of(agent.browser(), agent.system())
            .filter(name -> !name.equals(ClickDetails.OTHER))
            .collect(Collectors.joining(" on ")),
        Formats.zone(form.typed("zone")).orElse(ZoneId.of("UTC")));
  }

  /** The address of the page that was asked for, or of the first page if it is not one of ours. */
  public String urlOf(String next) {
    return viewer.url(OUR_PAGE.matcher(next).matches() ? next : "");
  }
}
