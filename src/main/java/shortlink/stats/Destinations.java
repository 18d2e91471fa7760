package shortlink.stats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shortlink.click.ClickDetails;
import shortlink.platform.postgres.Sql;

/** Turns the {@link ClickDetails#targetChecksum checksums} of destinations back into targets. */
public final class Destinations {
  private static final String TARGETS =
      """
      select distinct jsonb_path_query(v.fields::jsonb, 'lax $.**.targetUrl') #>> '{}'
      from link_version v join link l on l.id = v.link_id where v.link_id = any(?)
      """;

  /** Neither the link as it is now, nor that version of it, keeps its targets from a visitor. */
  private static final String UNPROTECTED =
      "and "
          + Audience.OPEN_TO_ALL
          + """
      and v.password_hash is null and v.fields::jsonb ->> 'maxClicks' is null
      and coalesce((v.fields::jsonb ->> 'startsAt')::timestamptz <= now(), true)
      """;

  private Destinations() {}

  /**
   * The target behind each checksum. A checksum that none of these links has ever had is left out.
   */
  public static Map<String, String> resolve(
      Sql sql, List<Long> linkIds, Set<String> checksums, Audience audience) {
    // Only the wanted ones are kept, since a link's history may hold any number of targets.
    var targets = new HashMap<String, String>();
    if (!checksums.isEmpty()) {
      sql.forEach(
          audience == Audience.MEMBER ? TARGETS : TARGETS + UNPROTECTED,
          row -> {
            String checksum = ClickDetails.targetChecksum(row.getString(1));
            if (checksums.contains(checksum)) {
              targets.put(checksum, row.getString(1));
            }
          },
          (Object) linkIds.toArray(Long[]::new));
    }
    return targets;
  }
}
