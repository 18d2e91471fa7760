package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.LinkStatus;
import shortlink.link.model.Link;
import shortlink.link.model.Phase;

/** The phases of a link as its form shows them, in the viewer's zone. */
@Named
@RequestScoped
public class Timeline {
  /** One phase. */
  public record Line(String when, String targets, boolean now) {}

  @Inject Formats show;
  @Inject Clock clock;

  /** Empty for a link that leads to the same place at all times. */
  public List<Line> of(Link link) {
    List<Phase> phases = Phase.of(link.policy());
    Instant now = clock.instant();
    var lines = new ArrayList<Line>();
    for (int i = 0; phases.size() > 1 && i < phases.size(); i++) {
      Instant from = phases.get(i).from();
      Instant until = i + 1 < phases.size() ? phases.get(i + 1).from() : null;
      lines.add(
          new Line(
              from == null ? "At first" : "From " + show.time(from),
              LinkStatus.inOneLine(phases.get(i).targets()),
              (from == null || !now.isBefore(from)) && (until == null || now.isBefore(until))));
    }
    return lines;
  }
}
