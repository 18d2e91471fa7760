package shortlink.link.bulk;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.function.UnaryOperator;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.job.RunningJob;
import shortlink.link.LinkEdit;
import shortlink.link.LinkVersions;
import shortlink.link.Owners;
import shortlink.link.model.Link;
import shortlink.link.write.Author;
import shortlink.link.write.LinkChange;
import shortlink.link.write.LinkWriter;
import shortlink.platform.problem.Problem;

/** The links of a job that share one transaction, and what has come of them. */
final class Batch {
  private final LinkWriter writer;
  private final LinkVersions versions;
  private final RunningJob job;
  private final List<Long> ids;
  private final Actor actor;
  private final Owners owners;
  private final List<BulkJob.Refusal> refusals = new ArrayList<>();
  private int changed;

  Batch(LinkWriter writer, LinkVersions versions, RunningJob job, List<Long> ids) {
    this.writer = writer;
    this.versions = versions;
    this.job = job;
    this.ids = ids;
    this.actor = job.actor(writer.sql());
    this.owners = new Owners(writer.sql(), actor);
  }

  LinkWriter writer() {
    return writer;
  }

  List<Long> ids() {
    return ids;
  }

  /** Locks the links, and leaves out those that the job's user no longer sees. */
  List<Link> lock() {
    return writer.lock(ids).stream().filter(link -> actor.sees(link.workspaceId())).toList();
  }

  /**
   * Saves each link's next version. {@code next} gives the link itself if that needs no change, and
   * throws if it refuses. A link that stays deleted does not count as changed.
   */
  void change(List<Link> locked, UnaryOperator<Link> next) {
    var steps = new EnumMap<LinkChange.Action, List<LinkVersions.Step>>(LinkChange.Action.class);
    for (Link old : locked) {
      try {
        actor.require(TeamRole.EDITOR, old.workspaceId());
        var step = new LinkVersions.Step(old, next.apply(old));
        if (step.changes()) {
          steps.computeIfAbsent(step.action(), action -> new ArrayList<>()).add(step);
          changed += old.isDeleted() && step.next().isDeleted() ? 0 : 1;
        }
      } catch (Problem refusal) {
        if (refusal.isUnavailable()) {
          throw refusal;
        }
        refuse(old, refusal);
      }
    }
    steps.forEach(
        (action, some) -> versions.save(writer, some, action, new Author(actor, job.id())));
  }

  Link edited(Link link, LinkEdit edit) {
    link.requireNotBanned(actor);
    return versions.edited(link, edit, owners);
  }

  Link deleted(Link link) {
    return link.isDeleted() ? link : link.deleted(versions.now());
  }

  Link restored(Link link) {
    return versions.undeleted(link, actor);
  }

  /** For changes that make no version. */
  void countChanged(int links) {
    changed += links;
  }

  void refuse(Link link, Problem cause) {
    refusals.add(BulkJob.Refusal.of(link, cause));
  }

  BulkJob.Progress addTo(BulkJob.Progress progress) {
    return progress.after(ids.size(), changed, refusals);
  }
}
