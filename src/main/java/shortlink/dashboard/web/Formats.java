package shortlink.dashboard.web;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import shortlink.account.User;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.json.Json;
import shortlink.platform.text.Percent;

/** Numbers, times and addresses as people read them. Times are in the viewer's zone. */
@Named("show")
@RequestScoped
public class Formats {
  public static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
  public static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);

  @Inject Viewer viewer;
  @Inject Clock clock;

  public String number(long number) {
    return grouped(number);
  }

  public String date(Instant time) {
    return DATE.format(time.atZone(viewer.zone()));
  }

  public String time(Instant time) {
    return TIME.format(time.atZone(viewer.zone()));
  }

  /** How long ago, in its largest unit, or the day if that is over a month. */
  public String ago(Instant time) {
    Duration since = Duration.between(time, clock.instant());
    if (since.toDays() > 30) {
      return date(time);
    }
    if (since.toMinutes() < 1) {
      return "just now";
    }
    return (since.toDays() > 0
            ? count(since.toDays(), "day")
            : since.toHours() > 0 ? count(since.toHours(), "hour") : since.toMinutes() + " min")
        + " ago";
  }

  /** What a short link begins with, without the scheme. */
  public String domain(Link link) {
    return start(link.name());
  }

  public String start(LinkName address) {
    return withoutScheme(address.domain().baseUrl().toString());
  }

  /** A user as a choice of owner. */
  public String user(User user) {
    return user.name() + (user.enabled() ? "" : " (disabled)");
  }

  public String list(List<String> names) {
    return String.join(", ", names);
  }

  /** {@link #count}, for views, which cannot call a static method. */
  public String counted(long number, String noun) {
    return count(number, noun);
  }

  /** A name such as {@code used-up} as the start of a sentence. */
  public String words(String name) {
    return capitalised(name.replace('-', ' '));
  }

  public static String withoutScheme(String url) {
    return url.replaceFirst("^https?://", "");
  }

  /** As an address bar shows it. */
  public static String readable(String url) {
    return Percent.decode(withoutScheme(url));
  }

  public static String capitalised(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  /** A field's name in the API, such as {@code targetUrl}, as words. */
  public static String inWords(String field) {
    return capitalised(Json.column(field).replace('_', ' ').replace("url", "URL"));
  }

  public static String grouped(long number) {
    return String.format(Locale.ENGLISH, "%,d", number);
  }

  public static String count(long number, String noun) {
    return grouped(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** The zone that a browser named, if Java knows it. */
  public static Optional<ZoneId> zone(String name) {
    return ZoneId.getAvailableZoneIds().contains(name)
        ? Optional.of(ZoneId.of(name))
        : Optional.empty();
  }
}
