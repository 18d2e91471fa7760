package shortlink.click;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shortlink.platform.postgres.Sql;

/** Turns the {@link ClickDetails#mark marks} of destinations back into targets. */
public final class Destinations {
  private Destinations() {}

  /** The target behind each mark. A mark that none of these links has ever had is left out. */
  public static Map<String, String> resolve(Sql sql, List<Long> linkIds, Set<String> marks) {
    // Only the wanted ones are kept, since a link's history may hold any number of targets.
    var targets = new HashMap<String, String>();
    if (!marks.isEmpty()) {
      sql.forEach(
          "select distinct jsonb_path_query(fields::jsonb, 'lax $.**.targetUrl') #>> '{}' from link_version where link_id = any(?)",
          row -> {
            String mark = ClickDetails.mark(row.getString(1));
            if (marks.contains(mark)) {
              targets.put(mark, row.getString(1));
            }
          },
          (Object) linkIds.toArray(Long[]::new));
    }
    return targets;
  }
}
