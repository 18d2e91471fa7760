package shortlink.platform.postgres;

import java.util.List;
import java.util.stream.Stream;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.concurrent.Workload;

/** What is wrong with PostgreSQL, as the probe and the node's own statements have found it. */
public final class PostgresAlarms {
  final Alarm down = new Alarm(Alarm.Kind.POSTGRESQL);
  final Alarm readOnly = new Alarm(Alarm.Kind.POSTGRESQL_READ_ONLY);
  final Alarm full = new Alarm(Alarm.Kind.POSTGRESQL_FULL);
  final Alarm connections = new Alarm(Alarm.Kind.POSTGRESQL_CONNECTIONS);
  final Alarm slow = new Alarm(Alarm.Kind.POSTGRESQL_SLOW);

  /**
   * The alarms that are on. While the server is down, that is the only one, since nothing else is
   * known about it.
   */
  public List<Alarm> raised() {
    return down.isOn()
        ? List.of(down)
        : Stream.of(readOnly, full, connections, slow).filter(Alarm::isOn).toList();
  }

  void observe(DatabaseProblem problem, Workload workload) {
    switch (problem.sqlState) {
      case DatabaseProblem.READ_ONLY -> readOnly.raise(problem.reason);
      case DatabaseProblem.DISK_FULL -> full.raise(problem.reason);
      case DatabaseProblem.TOO_MANY_CONNECTIONS -> connections.raise(problem.reason);
      case DatabaseProblem.LOCK_TIMEOUT -> slow.raise(problem.reason);
      case DatabaseProblem.STATEMENT_TIMEOUT -> {
        // One user's expensive search says nothing about the server.
        if (!List.of(Workload.API, Workload.DASHBOARD, Workload.GUESTS).contains(workload)) {
          slow.raise(problem.reason);
        }
      }
      default -> {}
    }
  }
}
