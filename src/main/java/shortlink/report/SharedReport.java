package shortlink.report;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import shortlink.link.Scope;
import shortlink.link.model.LinkName;

/**
 * What a secret address shows, without the secret.
 *
 * @param link set for one link's statistics, and then {@code scope} does not narrow anything
 * @param zone the zone of its days
 */
public record SharedReport(
    long id,
    Maker maker,
    @Nullable OneLink link,
    Scope scope,
    ZoneId zone,
    @Nullable Instant expiresAt,
    Instant createdAt) {
  /** {@code keyTeamId} is the team that the key which made the report is limited to. */
  public record Maker(long id, String name, @Nullable Long keyTeamId) {}

  /** It goes by its id, so that another link on the same slug is never shown in its place. */
  public record OneLink(long id, LinkName name) {}
}
