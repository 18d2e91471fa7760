package shortlink.access;

import shortlink.platform.postgres.Sql;

/**
 * The CDI event of a user or team that is about to be deleted. It is fired inside that transaction.
 */
public record WorkspaceRemoval(long id, Sql sql) {}
