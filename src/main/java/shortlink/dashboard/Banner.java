package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Collectors;
import shortlink.ops.Health;
import shortlink.ops.Status;
import shortlink.platform.alarm.Alarm;

/**
 * What every page says of the node: its version, and a warning while something is wrong with it.
 */
@Named
@RequestScoped
public class Banner {
  @Inject Health health;

  public String version() {
    return Status.VERSION;
  }

  /** Empty while all is well. */
  public String text() {
    List<Alarm.Kind> kinds = health.alarms().stream().map(Alarm::kind).distinct().toList();
    if (kinds.contains(Alarm.Kind.CUT_OFF)) {
      return "Degraded: " + Alarm.Kind.CUT_OFF.sentences();
    }
    if (kinds.containsAll(List.of(Alarm.Kind.POSTGRESQL, Alarm.Kind.REDIS))) {
      return "Degraded: PostgreSQL and Redis are both down. Only the links that this node holds in its memory keep redirecting. Other links and all changes get 503.";
    }
    return kinds.isEmpty()
        ? ""
        : kinds.stream()
            .map(Alarm.Kind::sentences)
            .collect(Collectors.joining(" ", "Degraded: ", ""));
  }
}
