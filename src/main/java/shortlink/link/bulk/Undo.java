package shortlink.link.bulk;

import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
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
  /** The jobs that change nothing but versions, and so can be undone exactly. */
  static final Set<String> KINDS = Set.of("edit", "delete", "restore", "undo");

  /**
   * A version that the job made.
   *
   * @param fields as they were after it
   * @param before the fields of the version before it, with the password's hash
   */
  private record Made(
      long linkId, int version, String action, JsonObject fields, JsonObject before) {}

  private Undo() {}

  static void apply(Batch batch, UUID jobId) {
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
                jobId)
            .stream()
            .collect(Collectors.toMap(Made::linkId, version -> version));
    batch.change(links, link -> undone(batch, link, made.get(link.id())));
  }

  private static Link undone(Batch batch, Link link, @Nullable Made made) {
    if (made == null) {
      if (link.isDeleted()) {
        throw passedOver("Another change deleted this link, so it stays deleted.");
      }
      return link;
    }
    Link undone =
        switch (Text.choice("action", made.action(), LinkChange.Action.values())) {
          case CREATED, RESTORED -> batch.deleted(link);
          case DELETED -> batch.restored(link);
          case EDITED -> batch.edited(link, editBack(made));
        };
    // A link that is as it was before needs nothing, as after a second undo.
    if (undone.version() != link.version() && link.version() != made.version()) {
      throw passedOver("This link has been changed since.");
    }
    return undone;
  }

  private static LinkEdit editBack(Made made) {
    LinkEdit edit = LinkEdit.to(Json.read(made.before(), LinkFields.class));
    String owner = made.before().getString("owner", "");
    if (!owner.equals(made.fields().getString("owner", ""))) {
      edit = owner.isEmpty() ? edit.disown() : edit.owner(owner);
    }
    String team = made.before().getString("team", Team.OWN);
    return team.equals(made.fields().getString("team", Team.OWN)) ? edit : edit.team(team);
  }

  private static Problem passedOver(String reason) {
    return new Problem(409, "conflict", reason);
  }
}
