package shortlink.platform.postgres;

import java.sql.SQLException;
import shortlink.platform.problem.Problem;

/** A failure of PostgreSQL that trying again may cure. The user gets 503. */
public final class DatabaseProblem extends Problem {
  static final String CANNOT_CONNECT = "08001";
  static final String READ_ONLY = "25006";
  static final String DISK_FULL = "53100";
  static final String TOO_MANY_CONNECTIONS = "53300";
  static final String LOCK_TIMEOUT = "55P03";
  static final String STATEMENT_TIMEOUT = "57014";

  final String sqlState;

  /** The server's or the driver's own words, for the log. */
  public final String reason;

  DatabaseProblem(SQLException cause) {
    super(503, "unavailable", detailOf(cause));
    sqlState = String.valueOf(cause.getSQLState());
    reason = String.valueOf(cause.getMessage());
  }

  private static String detailOf(SQLException cause) {
    return switch (String.valueOf(cause.getSQLState())) {
      case READ_ONLY ->
          "The database is read-only, so nothing can be changed now. Try again later.";
      case DISK_FULL ->
          "The database's disk is full, so nothing can be changed now. Try again later.";
      case LOCK_TIMEOUT, STATEMENT_TIMEOUT ->
          "The database took too long over this. Try again in a moment.";
      default -> Problem.unavailable().detail();
    };
  }
}
