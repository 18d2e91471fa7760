package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.link.model.FieldType;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkWrites;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Bans, which an owner cannot undo, and erasure, which nobody can. Both are in force when they
 * return.
 */
@Singleton
public class Takedowns {
  private final LinkWrites writes;
  private final LinkRows rows;

  @Inject
  Takedowns(LinkWrites writes, LinkRows rows) {
    this.writes = writes;
    this.rows = rows;
  }

  /** A deleted link can be banned too, so that it cannot be restored. */
  public Link ban(Actor actor, LinkName name, String typedReason) {
    actor.requireAdminWrite();
    String reason = checkedReason(typedReason);
    return writes.transaction(
        writer -> {
          Link old = writer.lock(actor, name);
          Audit.record(writer.sql(), actor, "link.banned", old.name().shortUrl());
          return writer.setBan(List.of(old), reason).getFirst();
        });
  }

  /** Also lifts the ban of a link that was deleted so long ago that only its slug is left. */
  public void liftBan(Actor actor, LinkName name) {
    actor.requireAdminWrite();
    writes.write(
        writer -> {
          if (!writer.liftBanOfEmptied(name)
              || rows.lookUp(writer.sql(), actor, name).isPresent()) {
            writer.setBan(List.of(writer.lock(actor, name)), null);
          }
          Audit.record(writer.sql(), actor, "link.unbanned", name.shortUrl());
        });
  }

  /**
   * Leaves only the slug, which nobody can use again, and whose it was. A ban stays, without its
   * reason.
   */
  public void erase(Actor actor, LinkName name) {
    actor.requireWrite();
    writes.write(
        writer -> {
          Link link = writer.lock(actor, name);
          actor.require(TeamRole.MANAGER, link.workspaceId());
          link.requireNotBanned(actor);
          writer.erase(link.requireNamed(name), actor);
          Audit.record(writer.sql(), actor, "link.erased", link.name().shortUrl());
        });
  }

  public static String checkedReason(String typed) {
    String reason = Text.line("reason", typed, FieldType.MAX_TEXT_LENGTH);
    if (reason.isEmpty()) {
      throw Problem.invalid("reason", "Give a reason. The link's owner will see it.");
    }
    return reason;
  }
}
