package shortlink.dashboard.links;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import shortlink.account.Cookies;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Rgb;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.text.Percent;

/** How the viewer wants QR codes to look. The browser keeps the last choice for the next page. */
@RequestScoped
public class CodeStyle {
  /** Scans are counted unless the user says no, since the marker cannot be added after printing. */
  private static final String AT_FIRST = "countScans=true&caption=true";

  private static final int MAX_COOKIE = 1_000;

  @Inject Viewer viewer;
  @Inject Form form;

  /**
   * Those options from the query or, if it has none of them, as they were last time. The form shows
   * them.
   */
  UrlEncoded open(List<String> names, boolean hasLogo) {
    UrlEncoded style =
        (isSent(names) ? viewer.query() : hasLogo ? kept() : kept().with("logo", "")).only(names);
    names.forEach(name -> form.replace(name, style.get(name)));
    form.replace("color", Rgb.BLACK);
    form.replace("background", Rgb.WHITE);
    // A colour picker shows black for anything but #rrggbb.
    Stream.of("color", "background")
        .filter(name -> !style.get(name).isEmpty())
        .forEach(name -> form.replace(name, Rgb.parse(name, style.get(name))));
    return style;
  }

  /** To be called once the options have proved good. */
  void remember(List<String> names) {
    UrlEncoded style = kept();
    for (String name : names) {
      style = style.with(name, viewer.query().get(name));
    }
    // WildFly ends a cookie's value at an equals sign.
    String cookie = URLEncoder.encode(style.toQuery(), UTF_8);
    if (isSent(names) && cookie.length() < MAX_COOKIE) {
      viewer.setCookie(Cookies.Name.STYLE, cookie);
    }
  }

  /** The query for a download. A PNG has no caption. */
  static UrlEncoded inFormat(UrlEncoded style, String format) {
    return style
        .with("format", format)
        .with("caption", format.equals("png") ? "" : style.get("caption"));
  }

  private boolean isSent(List<String> names) {
    return names.stream().anyMatch(viewer.query()::has);
  }

  private UrlEncoded kept() {
    return UrlEncoded.parse(
        Cookies.read(viewer.request(), Cookies.Name.STYLE)
            .map(cookie -> Percent.decode(cookie).substring(1))
            .orElse(AT_FIRST));
  }
}
