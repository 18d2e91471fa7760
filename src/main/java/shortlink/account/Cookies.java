package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import shortlink.platform.settings.Settings;

/** The dashboard's cookies. Their path keeps them off redirects, assets and the home page. */
@Singleton
public class Cookies {
  /** A notice and a draft only have to last through one redirect. The style is that of QR codes. */
  public enum Name {
    TOKEN,
    NOTICE,
    DRAFT,
    STYLE;

    Duration life() {
      return switch (this) {
        case TOKEN -> SignIns.LIFETIME;
        case NOTICE, DRAFT -> Duration.ofMinutes(1);
        case STYLE -> Duration.ofDays(365);
      };
    }

    String text() {
      return "shortlink_" + name().toLowerCase(Locale.ROOT);
    }
  }

  private final boolean secure;

  @Inject
  Cookies(Settings settings) {
    secure = settings.baseUrl.isHttps();
  }

  public static Optional<String> read(HttpServletRequest request, Name name) {
    return Stream.ofNullable(request.getCookies())
        .flatMap(Arrays::stream)
        .filter(cookie -> cookie.getName().equals(name.text()))
        .map(Cookie::getValue)
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /** Lax, so that a link to the dashboard in a chat opens signed in. An empty value removes it. */
  public String header(String contextPath, Name name, String value) {
    Duration life = value.isEmpty() ? Duration.ZERO : name.life();
    return "%s=%s; Path=%s/admin; Max-Age=%s; HttpOnly; SameSite=Lax%s"
        .formatted(name.text(), value, contextPath, life.toSeconds(), secure ? "; Secure" : "");
  }
}
