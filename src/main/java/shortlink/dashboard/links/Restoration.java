package shortlink.dashboard.links;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import shortlink.link.model.Limits;
import shortlink.link.model.Link;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;

/**
 * What going back to a version would do to the link as it is now.
 *
 * @param warnings each protection that would go or weaken
 */
public record Restoration(int version, List<HistoryEntries.Change> changes, List<String> warnings) {
  static Restoration of(Link link, int version, HistoryEntries history) {
    var then = JsonInput.parse(history.version(link, version).fields().toString());
    // Restoring leaves the owner and the team alone, so both sides get the same.
    var now = link.fields().shown();
    now.put("owner", then.string("owner"));
    now.put("team", then.string("team"));
    List<HistoryEntries.Change> changes =
        new ArrayList<>(history.changes(Json.object(Json.text(now)), then.raw()));
    if (link.policy().limits().password() != null && then.bool("hasPassword", false)) {
      changes.add(new HistoryEntries.Change("Password", "", "as it was then"));
    }
    return new Restoration(version, changes, warnings(link, then));
  }

  private static List<String> warnings(Link link, JsonInput then) {
    Limits now = link.limits();
    Instant startsAt = then.time("startsAt");
    Instant expiresAt = then.time("expiresAt");
    Long limit = then.number("maxClicks");
    var warnings = new ArrayList<String>();
    if (now.password() != null && !then.bool("hasPassword", false)) {
      warnings.add("The password is removed, so anyone with the link can open it.");
    }
    if (now.maxClicks() != null && (limit == null || limit > now.maxClicks())) {
      warnings.add("The click limit is " + (limit == null ? "removed." : "raised."));
    }
    if (now.expiresAt() != null && (expiresAt == null || expiresAt.isAfter(now.expiresAt()))) {
      warnings.add(expiresAt == null ? "The link no longer expires." : "The link expires later.");
    }
    if (now.startsAt() != null && (startsAt == null || startsAt.isBefore(now.startsAt()))) {
      warnings.add("The link starts earlier.");
    }
    if ((link.isDeleted() || !now.enabled()) && then.bool("enabled", true)) {
      warnings.add("The link is switched on again.");
    }
    return warnings;
  }
}
