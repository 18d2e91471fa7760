package shortlink.link.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.platform.json.Flat;
import shortlink.url.Slug;

/** A link as the API and the export show it. */
public record LinkView(
    @Inline Address address,
    @Inline Map<String, @Nullable Object> fields,
    @Inline StateAndCounts stateAndCounts,
    @Inline Moderation moderation)
    implements Flat {
  public record Address(
      Slug slug,
      String domain,
      String shortUrl,
      List<Alias.View> aliases,
      @Nullable String owner,
      @Nullable Team team) {}

  public record Moderation(
      @Nullable Instant lastClickAt,
      boolean banned,
      @Nullable String banReason,
      Link.@Nullable TargetHealth targetHealth) {}

  public record StateAndCounts(
      LinkState state,
      int version,
      long clicks,
      long botClicks,
      long importedClicks,
      Instant createdAt,
      Instant updatedAt) {}

  public static LinkView of(Link link, Instant now) {
    LinkName name = link.name();
    Map<String, @Nullable Object> fields = link.fields().shown();
    fields.compute("deletedId", (key, absent) -> name.deletedId());
    Link.Clicks clicks = link.clicks();
    return new LinkView(
        new Address(
            name.slug(),
            name.domain().host(),
            name.shortUrl(),
            link.aliases().views(),
            link.ownerName(),
            link.team()),
        fields,
        new StateAndCounts(
            link.stateAt(now),
            link.version(),
            clicks.people(),
            clicks.bots(),
            clicks.imported(),
            link.revision().createdAt(),
            link.revision().updatedAt()),
        new Moderation(clicks.lastAt(), link.isBanned(), link.banReason(), link.health()));
  }
}
