package shortlink.api.shlink;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.Limits;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.search.ClickSums;
import shortlink.platform.json.Flat;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/** A link as Shlink shows it. {@code domain} is null on the default one. */
public record ShortUrl(
    @Flat.Inline Address address,
    TargetUrl longUrl,
    String dateCreated,
    VisitsSummary visitsSummary,
    List<String> tags,
    Meta meta,
    @Nullable String title,
    @Flat.Inline Flags flags)
    implements Flat {
  /** Some clients take neither a fraction of a second nor a Z. */
  private static final DateTimeFormatter DATES =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.UTC);

  public record Address(Slug shortCode, String shortUrl, @Nullable String domain) {}

  public record Meta(
      @Nullable String validSince, @Nullable String validUntil, @Nullable Long maxVisits) {}

  public record Flags(boolean crawlable, boolean forwardQuery, boolean hasRedirectRules) {}

  static ShortUrl of(Link link) {
    LinkName name = link.name();
    Limits limits = link.limits();
    return new ShortUrl(
        new Address(
            name.slug(),
            name.shortUrl(),
            name.domain().isDefault() ? null : ShlinkDomains.authority(name.domain())),
        link.policy().targetUrl(),
        DATES.format(link.revision().createdAt()),
        VisitsSummary.of(new ClickSums.Sum(link.clicks().people(), link.clicks().bots())),
        link.fields().tags(),
        new Meta(date(limits.startsAt()), date(limits.expiresAt()), limits.maxClicks()),
        link.fields().title(),
        new Flags(false, link.policy().forwardQuery(), !link.policy().rules().isEmpty()));
  }

  private static @Nullable String date(@Nullable Instant time) {
    return time == null ? null : DATES.format(time);
  }
}
