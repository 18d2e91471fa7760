package shortlink.click;

import java.util.List;
import shortlink.platform.postgres.Sql;

/**
 * The clicks that a transaction adds to PostgreSQL, as one counter at each index of the lists. What
 * is written through {@code sql} commits with them, and so exactly once.
 *
 * @param details each as {@link ClickDetails#encode} writes them
 */
public record WrittenClicks(
    Sql sql, List<Long> linkIds, List<Integer> quarters, List<String> details, List<Long> clicks) {}
