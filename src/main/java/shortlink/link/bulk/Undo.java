package shortlink.link.bulk;

import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.job.Job;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkChange;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Rows;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** Takes back the versions that one job made. It passes over a link that has changed since. */
final class Undo {
  static final String KIND = "undo";

  /** The jobs that change nothing but versions, and so can be undone exactly. */
  static final Set<String> KINDS =
      Set.of("edit", BulkAction.DELETE.kind, BulkAction.RESTORE.kind, KIND);

  /**
   * A version that the job made.
   *
   * @param fields as they were after it
   * @param before the fields of the version before it, with the password's hash
   */
  private record Made(
      long linkId, int version, String action, JsonObject fields, JsonObject before) {}

  private Undo() {}

  static void apply(Batch batch, Job job) {
    List<Link> links = batch.lock();
    Map<Long, Made> made =
        batch
            .writer()
            .sql()
            .list(
                """
                select v.link_id, v.version, v.action, v.fields, b.fields::jsonb || jsonb_build_object('passwordHash', b.password_hash) as before
                from link_version v join link_version b on b.link_id = v.link_id and b.version = v.version - 1
                where v.link_id = any(?) and v.job_id = ?
                """,
                Rows.as(Made.class),
                LinkRows.ids(links),
                job.id())
            .stream()
            .collect(Collectors.toMap(Made::linkId, version -> version));
    batch.change(links, link -> undone(batch, job, link, made.get(link.id())));
  }

  private static Link undone(Batch batch, Job job, Link link, @Nullable Made made) {
    if (made == null) {
      if (link.isDeleted() && job.kind().equals(BulkAction.DELETE.kind)) {
        throw passedOver("Another change deleted this link, so it stays deleted.");
      }
      return link;
    }
    Link undone =
        switch (Text.choice("action", made.action(), LinkChange.Action.values())) {
          case CREATED, RESTORED -> batch.deleted(link);
          case DELETED -> batch.restored(link);
          case EDITED -> batch.edited(link, editBack(job, made));
        };
    // A link that is as it was before needs nothing, as after a second undo.
    if (undone.version() != link.version() && link.version() != made.version()) {
      throw passedOver("This link has been changed since.");
    }
    return undone;
  }

  private static LinkEdit editBack(Job job, Made made) {
    LinkEdit edit = LinkEdit.to(Json.read(made.before(), LinkFields.class));
    String owner = made.before().getString("owner", "");
    String ownerAfter = made.fields().getString("owner", "");
    // Only an undo takes an owner away. Otherwise that user was removed, which makes no version.
    boolean ownerWasRemoved = ownerAfter.isEmpty() && !job.kind().equals(KIND);
    if (!owner.equals(ownerAfter) && !ownerWasRemoved) {
      edit = owner.isEmpty() ? edit.disown() : edit.owner(owner);
    }
    String team = made.before().getString("team", Team.OWN);
    return team.equals(made.fields().getString("team", Team.OWN)) ? edit : edit.team(team);
  }

  private static Problem passedOver(String reason) {
    return new Problem(409, "conflict", reason);
  }
}
