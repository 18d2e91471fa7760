package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.feed.ChangeScope;
import shortlink.job.RunningJob;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.store.LinkRows;
import shortlink.link.write.Author;
import shortlink.link.write.LinkChange;
import shortlink.link.write.LinkWriter;
import shortlink.link.write.LinkWrites;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/** Changes the links that an import's rows name, where those exist. */
@Singleton
public class LinkUpdates {
  /**
   * What a row asks of a link.
   *
   * @param version the one that the row was written from, if it says so
   * @param hadPassword whether the link had one where the row comes from
   */
  public record Wanted(LinkEdit edit, @Nullable Long version, boolean hadPassword) {}

  public record Update(LinkName name, Wanted wanted) {}

  /** The link at an update's address. {@code index} is that of the update in its batch. */
  private record Found(int index, Update update, long id, boolean deleted) {}

  private final LinkWrites writes;
  private final LinkVersions versions;
  private final LinkRows rows;

  @Inject
  LinkUpdates(LinkWrites writes, LinkVersions versions, LinkRows rows) {
    this.writes = writes;
    this.versions = versions;
    this.rows = rows;
  }

  public Run begin(RunningJob job, ChangeScope scope, boolean dryRun) {
    return new Run(job, scope, dryRun);
  }

  /** One import's updates. */
  public final class Run {
    private final RunningJob job;
    private final ChangeScope scope;
    private final boolean dryRun;

    /** The ids of the links that a row has had, in pages of 4,096. */
    private final Map<Long, BitSet> done = new HashMap<>();

    private Run(RunningJob job, ChangeScope scope, boolean dryRun) {
      this.job = job;
      this.scope = scope;
      this.dryRun = dryRun;
    }

    /** The results by index. An update without one has found no link. */
    public Map<Integer, Creation> apply(Map<Integer, Update> updates) {
      var results = new HashMap<Integer, Creation>();
      var left = new ArrayList<Found>();
      for (Found found : job.read(sql -> find(sql, job.actor(sql), updates))) {
        if (found.deleted()) {
          if (found.update().wanted().version() != null) {
            results.put(
                found.index(),
                refused(
                    "This address was deleted after the file was written. Restore its link first, or use the address that the link has now."));
          }
        } else if (isFirstRowOf(found.id())) {
          left.add(found);
        } else {
          results.put(
              found.index(), refused("An earlier row is about this link too. Keep one of them."));
        }
      }
      while (!left.isEmpty()) {
        List<Found> fitting =
            left.subList(0, job.read(sql -> LinkRows.countThatFit(sql, ids(left))));
        Halving.apply(
            fitting,
            some -> results.putAll(writes.transaction(scope, writer -> change(writer, some))),
            (found, refusal) -> results.put(found.index(), new Creation.Refused(refusal)));
        fitting.clear();
      }
      return results;
    }

    /** Keeps later rows from changing a link that the import has made. */
    public void made(Link link) {
      isFirstRowOf(link.id());
    }

    private boolean isFirstRowOf(long linkId) {
      BitSet page = done.computeIfAbsent(linkId >> 12, none -> new BitSet());
      int bit = (int) (linkId & 0xfff);
      boolean first = !page.get(bit);
      page.set(bit);
      return first;
    }

    private Map<Integer, Creation> change(LinkWriter writer, List<Found> some) {
      Actor actor = job.actor(writer.sql());
      actor.requireWrite();
      var owners = new Owners(writer.sql(), actor);
      var links = new HashMap<Long, Link>();
      (dryRun ? rows.withIds(writer.sql(), ids(some)) : writer.lock(ids(some)))
          .forEach(link -> links.put(link.id(), link));
      var results = new HashMap<Integer, Creation>();
      var steps = new ArrayList<LinkVersions.Step>();
      for (Found found : some) {
        try {
          LinkVersions.Step step =
              step(actor, owners, links.get(found.id()), found.update().wanted());
          steps.add(step);
          results.put(
              found.index(),
              step.changes()
                  ? new Creation.Updated(
                      step.old().name(), FieldChange.between(step.old(), step.next()))
                  : new Creation.Unchanged(step.old().name()));
        } catch (Problem refusal) {
          if (refusal.isUnavailable()) {
            throw refusal;
          }
          results.put(found.index(), new Creation.Refused(refusal));
        }
      }
      if (!dryRun) {
        versions.save(writer, steps, LinkChange.Action.EDITED, new Author(actor, job.id()));
      }
      return results;
    }
  }

  /** An old row that would change nothing is no conflict, so a file can be run again. */
  private LinkVersions.Step step(Actor actor, Owners owners, @Nullable Link old, Wanted wanted) {
    if (old == null || old.isDeleted() || !actor.sees(old.workspaceId())) {
      throw Problem.notFound("This link has just been deleted or moved.");
    }
    var step = new LinkVersions.Step(old, versions.edited(old, wanted.edit(), owners));
    if (step.changes()) {
      actor.require(TeamRole.EDITOR, old.workspaceId());
      old.requireNotBanned(actor);
      if (wanted.hadPassword()
          && !old.limits().enabled()
          && step.next().limits().enabled()
          && old.limits().passwordHash() == null) {
        throw Problem.invalid(
            "enabled",
            "This link had a password, and has none here. Set one before you enable it.");
      }
      Long version = wanted.version();
      if (version != null && version != old.version()) {
        throw new Problem(
            412,
            "version-conflict",
            "The link has changed since this file was written, from version "
                + version
                + " to "
                + old.version()
                + ". Export it again, or empty the row's version to overwrite that change.");
      }
    }
    return step;
  }

  /** In the order of the updates. A live link wins over a deleted one at the same address. */
  private static List<Found> find(Sql sql, Actor actor, Map<Integer, Update> updates) {
    List<LinkName> names = updates.values().stream().map(Update::name).toList();
    return sql.list(
        """
        select n, id, deleted_at is not null from unnest(?, ?, ?, ?) as wanted(n, domain, fold, name),
          lateral (select id, deleted_at from address
            where slug_fold = fold and slug = name and domain_id = domain and %s
            order by deleted_at desc nulls first limit 1) found
        order by n
        """
            .formatted(LinkRows.visibleTo(actor).sql()),
        row ->
            new Found(
                row.getInt(1),
                Objects.requireNonNull(updates.get(row.getInt(1))),
                row.getLong(2),
                row.getBoolean(3)),
        updates.keySet().stream().mapToInt(Integer::intValue).toArray(),
        names.stream().mapToInt(name -> name.domain().id()).toArray(),
        names.stream().map(name -> name.slug().lowerCase().text()).toArray(String[]::new),
        names.stream().map(name -> name.slug().text()).toArray(String[]::new));
  }

  private static List<Long> ids(List<Found> found) {
    return found.stream().map(Found::id).toList();
  }

  private static Creation refused(String reason) {
    return new Creation.Refused(new Problem(409, "conflict", reason));
  }
}
