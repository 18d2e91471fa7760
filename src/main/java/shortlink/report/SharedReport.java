package shortlink.report;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.link.model.LinkName;
import shortlink.link.search.Scope;
import shortlink.platform.http.UrlEncoded;
import shortlink.stats.Audience;

/**
 * What a secret address shows, without the secret.
 *
 * @param link set for one link's statistics, and then {@code scope} does not narrow anything
 * @param workspaces the only ones whose links it ever shows; empty for one link's statistics
 */
public record SharedReport(
    long id,
    Maker maker,
    @Nullable OneLink link,
    Scope scope,
    List<Workspace> workspaces,
    Terms terms,
    Instant createdAt) {
  /** {@code keyTeamId} is the team that the key which made the report is limited to. */
  public record Maker(long id, String name, @Nullable Long keyTeamId) {}

  /** It goes by its id, so that another link on the same slug is never shown in its place. */
  public record OneLink(long id, LinkName name) {}

  /**
   * What the maker chooses besides the links.
   *
   * @param name tells addresses apart in their list, and is never shown to guests
   * @param zone the zone of its days
   */
  public record Terms(
      @Nullable String name,
      FixedRange range,
      ZoneId zone,
      boolean showTitles,
      @Nullable Instant expiresAt) {
    public Audience audience() {
      return showTitles ? Audience.GUEST_WITH_TITLES : Audience.GUEST;
    }
  }

  /**
   * The only range that guests see: one of the dashboard's presets, or its ends as statistics take
   * them.
   */
  public record FixedRange(@Nullable String range, @Nullable String from, @Nullable String to) {
    /** Guests choose the range. */
    public static final FixedRange NONE = new FixedRange(null, null, null);

    public UrlEncoded asQuery() {
      return new UrlEncoded()
          .with("range", Objects.toString(range, ""))
          .with("from", Objects.toString(from, ""))
          .with("to", Objects.toString(to, ""));
    }
  }

  /**
   * A team's manager may list a report that also covers workspaces which are not theirs to know.
   */
  public List<Workspace> workspacesSeenBy(Actor actor) {
    return workspaces.stream().filter(workspace -> actor.sees(workspace.id())).toList();
  }
}
