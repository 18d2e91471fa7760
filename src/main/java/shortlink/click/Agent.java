package shortlink.click;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code User-Agent} says, in a few fixed names, so that no header can add a name to the
 * statistics.
 *
 * @param device {@code mobile}, {@code tablet}, {@code desktop} or {@code unknown}
 */
public record Agent(boolean bot, String browser, String system, String device) {
  private static final int MAX_LENGTH = 512;

  private record Name(String name, List<String> keywords) {
    Name(String name, String... keywords) {
      this(name, List.of(keywords));
    }
  }

  /** In order: most browsers also name the ones below them. */
  private static final List<Name> BROWSERS =
      List.of(
          new Name("Instagram", "instagram"),
          new Name("Facebook", "fban/", "fbav/"),
          new Name("TikTok", "musical_ly", "bytedancewebview"),
          new Name("WeChat", "micromessenger"),
          new Name("Edge", "edg/", "edga/", "edgios/", "edge/"),
          new Name("Opera", "opr/", "opera", "opt/"),
          new Name("Samsung Internet", "samsungbrowser"),
          new Name("Yandex", "yabrowser"),
          new Name("DuckDuckGo", "duckduckgo/", "ddg/"),
          new Name("Firefox", "firefox/", "fxios/"),
          new Name("Chrome", "chrome/", "crios/"),
          new Name("Internet Explorer", "trident/"),
          new Name("Safari", "safari/"));

  private static final List<Name> SYSTEMS =
      List.of(
          new Name("iOS", "iphone", "ipad", "ipod"),
          new Name("Android", "android"),
          new Name("Windows", "windows"),
          new Name("macOS", "macintosh"),
          new Name("ChromeOS", "cros "),
          new Name("Linux", "linux", "x11"));

  private static final LoadingCache<String, Agent> KNOWN =
      Caffeine.newBuilder().maximumSize(5_000).executor(Runnable::run).build(Agent::parse);

  public static Agent of(@Nullable String header) {
    return KNOWN.get(
        header == null ? "" : header.substring(0, Math.min(header.length(), MAX_LENGTH)));
  }

  /** Whether a rule's {@code device} condition holds. */
  public boolean is(String kind) {
    return switch (kind) {
      case "ios" -> system.equals("iOS");
      case "android" -> system.equals("Android");
      case "windows", "macos", "linux" -> system.equalsIgnoreCase(kind) && device.equals("desktop");
      case "mobile" -> device.equals("mobile") || device.equals("tablet");
      default -> device.equals(kind);
    };
  }

  private static Agent parse(String header) {
    String text = header.toLowerCase(Locale.ROOT);
    String system = first(SYSTEMS, text);
    String device = device(text, system);
    boolean bot = Bots.includes(text, device.equals("mobile") || device.equals("tablet"));
    return new Agent(bot, first(BROWSERS, text), system, device);
  }

  private static String device(String text, String system) {
    if (text.contains("ipad") || text.contains("tablet;")) {
      return "tablet";
    }
    if (system.equals("iOS") || text.contains("mobi")) {
      return "mobile";
    }
    return switch (system) {
      case "Android" -> "tablet";
      case ClickDetails.OTHER -> ClickDetails.UNKNOWN;
      default -> "desktop";
    };
  }

  private static String first(List<Name> names, String text) {
    return names.stream()
        .filter(name -> name.keywords().stream().anyMatch(text::contains))
        .map(Name::name)
        .findFirst()
        .orElse(ClickDetails.OTHER);
  }
}
