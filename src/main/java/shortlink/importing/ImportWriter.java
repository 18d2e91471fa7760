package shortlink.importing;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.click.ImportedVisits;
import shortlink.feed.ChangeScope;
import shortlink.job.RunningJob;
import shortlink.link.Creation;
import shortlink.link.LinkCreator;
import shortlink.link.LinkUpdates;
import shortlink.link.Links;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.model.SlugHolder;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;
import shortlink.url.VisitedPath;

/**
 * Turns an import's requests into links, so that running a file again makes none twice. A request
 * with a slug is known again by that slug. One without is known by its importer, team, domain and
 * target.
 *
 * <p>A dry run decides in the same way but saves no link. It notes the links that it would have
 * made in {@code dry_run_link}, where its later batches find them.
 */
public final class ImportWriter {
  private final Links links;
  private final Actor actor;
  private final String importer;
  private final RunningJob job;
  private final boolean dryRun;

  /** {@code team} is the whole import's, if it has one. */
  ImportWriter(Links links, Actor actor, @Nullable Team team, RunningJob job, boolean dryRun) {
    this.importer = actor.userId() + (team == null ? "" : "/" + team.id());
    this.links = links;
    this.actor = actor;
    this.job = job;
    this.dryRun = dryRun;
  }

  /** A row with its links checked, which is done while the batch before it is written. */
  record CheckedRow(RowReader.Reading reading, List<LinkCreator.Checked> links) {
    static CheckedRow of(RowReader.Reading reading, Links links) {
      return new CheckedRow(reading, reading.links().stream().map(links::check).toList());
    }
  }

  /**
   * For each row, one result for each of its links. Those that {@code updates} finds are not made.
   */
  List<List<Creation>> write(ChangeScope scope, List<CheckedRow> rows, LinkUpdates.Run updates) {
    var checked = new ArrayList<LinkCreator.Checked>();
    var edits = new HashMap<Integer, LinkUpdates.Update>();
    for (CheckedRow row : rows) {
      RowReader.Edit edit = row.reading().edit();
      for (LinkCreator.Checked request : row.links()) {
        Slug slug = request.link().slug();
        if (edit != null && slug != null) {
          var name = new LinkName(request.link().domain(), slug);
          edits.put(checked.size(), new LinkUpdates.Update(name, edit.wanted()));
        }
        checked.add(request);
      }
    }
    Map<Integer, Creation> updated = edits.isEmpty() ? Map.of() : updates.apply(edits);
    List<LinkCreator.Checked> unknown =
        IntStream.range(0, checked.size())
            .filter(i -> !updated.containsKey(i))
            .mapToObj(checked::get)
            .toList();
    List<Creation> made = links.createMany(scope, actor, creator -> write(creator, unknown));
    for (Creation result : edits.isEmpty() ? List.<Creation>of() : made) {
      if (result instanceof Creation.Created(Link link)) {
        updates.made(link);
      }
    }
    Iterator<Creation> next = made.iterator();
    Iterator<Creation> results =
        IntStream.range(0, checked.size())
            .mapToObj(i -> updated.containsKey(i) ? updated.get(i) : next.next())
            .iterator();
    return rows.stream()
        .map(row -> Stream.generate(results::next).limit(row.links().size()).toList())
        .toList();
  }

  private List<Creation> write(LinkCreator creator, List<LinkCreator.Checked> requests) {
    Sql sql = creator.sql();
    // The batch may have been queued for long, and its user may have been banned meanwhile.
    job.actor(sql).requireWrite();
    Map<UUID, Slug> known =
        importedBefore(
            sql, requests.stream().flatMap(request -> digest(request).stream()).toList());
    creator.claim(requests, dryRun ? earlierInDryRun(sql, requests) : List.of());
    var results = new ArrayList<Creation>();
    var made = new HashMap<Object, Link>();
    for (int i = 0; i < requests.size(); i++) {
      LinkCreator.Checked request = requests.get(i);
      Optional<UUID> digest = digest(request);
      Slug same = digest.map(known::get).orElse(null);
      Creation result = same == null ? creator.decide(i) : null;
      if (result instanceof Creation.Created(Link link)) {
        digest.ifPresent(key -> known.put(key, link.name().slug()));
        made.put(digest.isPresent() ? digest.get() : link.name().key(), link);
      } else if (result instanceof Creation.Taken taken
          && request.target().isPresent()
          && request.target().get().equals(taken.target())) {
        same = request.link().slug();
      }
      results.add(
          same != null
              ? new Creation.Unchanged(new LinkName(request.link().domain(), same))
              : result);
    }
    if (dryRun) {
      recordDryRun(sql, made);
    } else {
      // Leaves merging the search index to the import's own upkeep, unless that falls far behind.
      sql.queue("set local gin_pending_list_limit = '32MB'");
      creator.save();
      ImportedVisits.noteBots(sql, made.values());
      made.keySet().removeIf(key -> !(key instanceof UUID));
      sql.queue(
          "insert into imported_target select * from unnest(?, ?) on conflict (digest) do update set link_id = excluded.link_id",
          made.keySet().toArray(UUID[]::new),
          made.values().stream().mapToLong(Link::id).toArray());
    }
    return results;
  }

  /**
   * The links that earlier rows without a slug became, unless they are deleted, lead elsewhere or
   * are out of the importer's sight now.
   */
  private Map<UUID, Slug> importedBefore(Sql sql, List<UUID> digests) {
    var known = new HashMap<UUID, Slug>();
    if (!digests.isEmpty()) {
      // The same file may be running twice.
      AdvisoryLock.IMPORTS_OF_A_USER.take(sql, Long.hashCode(actor.userId()));
      sql.forEach(
          """
          select domain_id, target_url, slug, coalesce(team_id, owner_id) from imported_target join link on id = link_id
          where digest = any(?) and deleted_at is null
          union all select domain_id, target_url, slug, workspace_id from dry_run_link where key = any(?) and job_id = ?
          """,
          row -> {
            if (actor.sees(row.getObject(4, Long.class))) {
              known.put(digest(row.getInt(1), row.getString(2)), new Slug(row.getString(3)));
            }
          },
          digests.toArray(UUID[]::new),
          digests.stream().map(digest -> "/" + digest).toArray(String[]::new),
          job.id());
    }
    return known;
  }

  private List<SlugHolder> earlierInDryRun(Sql sql, List<LinkCreator.Checked> requests) {
    return sql.list(
        "select *, false as deleted, false as taken_down, 1 as version from dry_run_link where key = any(?) and job_id = ?",
        Rows.as(SlugHolder.class),
        requests.stream()
            .flatMap(request -> Stream.ofNullable(request.link().slug()))
            .flatMap(slug -> VisitedPath.candidates(slug.encoded()).stream())
            .map(candidate -> candidate.slug().lowerCase().text())
            .toArray(String[]::new),
        job.id());
  }

  /**
   * A row of {@code dry_run_link}. Its key is the slug in lower case, or a slash and the digest.
   */
  public record DryRunLink(UUID jobId, String key, @Flat.Inline SlugHolder link) {}

  private void recordDryRun(Sql sql, Map<Object, Link> made) {
    sql.update(
        "insert into dry_run_link select * from json_populate_recordset(null::dry_run_link, ?::json)",
        Json.rows(
            made.entrySet().stream()
                .map(
                    link ->
                        new DryRunLink(
                            job.id(),
                            link.getKey() instanceof UUID digest
                                ? "/" + digest
                                : link.getValue().name().slug().lowerCase().text(),
                            SlugHolder.of(link.getValue(), link.getValue().name())))));
  }

  private Optional<UUID> digest(LinkCreator.Checked request) {
    return request
        .target()
        .filter(any -> request.link().slug() == null)
        .map(target -> digest(request.link().domain().id(), target.text()));
  }

  private UUID digest(int domainId, String target) {
    ByteBuffer hash = ByteBuffer.wrap(DigestUtils.sha256(importer + " " + domainId + " " + target));
    return new UUID(hash.getLong(), hash.getLong());
  }
}
