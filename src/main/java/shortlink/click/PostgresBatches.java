package shortlink.click;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Writes a batch to PostgreSQL so that each click is there once, whoever writes it and however
 * often.
 */
@Singleton
public class PostgresBatches {
  private static final Duration REMEMBERED_FOR = RedisBatches.KEPT_FOR.plusDays(1);

  private final UUID writer = UUID.randomUUID();
  private final Database database;
  private final List<Consumer<WrittenClicks>> observers = new CopyOnWriteArrayList<>();

  @Inject
  public PostgresBatches(Database database) {
    this.database = database;
  }

  String installation() {
    return database.one("select id from installation", row -> row.getString(1)).orElseThrow();
  }

  void observe(Consumer<WrittenClicks> observer) {
    observers.add(observer);
  }

  /** By the batch's owner, who has all of it. */
  public void writeWhole(UUID id, Map<ClickKey, Long> counts) {
    database.transaction(
        Workload.CLICKS,
        sql -> {
          Optional<Map<ClickKey, Long>> written = alreadyWritten(sql, id);
          if (written.isPresent()) {
            addDifference(sql, counts, written.get());
            sql.update(
                "update click_batch set adopted = null, writer = ?, written_at = now() where id = ?",
                writer,
                id);
          }
          return true;
        });
  }

  /** By another node, from a copy that may be a part. The owner may yet come and add the rest. */
  public void writeCopy(UUID id, Map<ClickKey, Long> counts) {
    database.write(
        sql ->
            alreadyWritten(sql, id)
                .ifPresent(
                    written -> {
                      addDifference(sql, counts, written);
                      counts.forEach((key, clicks) -> written.merge(key, clicks, Math::max));
                      sql.update(
                          "update click_batch set adopted = ?, written_at = now() where id = ?",
                          ClickKey.encode(written),
                          id);
                    }));
  }

  /**
   * A stopped node may come back with a batch after any length of time. So this keeps the adopted
   * ones, and each writer's last, which it may have written without learning so.
   */
  void forgetOld() {
    database.update(
        """
        delete from click_batch b
        where written_at < now() - ? * interval '1 hour' and adopted is null and (writer is null
          or written_at < (select max(written_at) from click_batch where writer = b.writer))
        """,
        REMEMBERED_FOR.toHours());
  }

  /** Locks the batch. Empty if its owner has written all of it. */
  private static Optional<Map<ClickKey, Long>> alreadyWritten(Sql sql, UUID id) {
    sql.update("insert into click_batch (id, adopted) values (?, '') on conflict do nothing", id);
    return sql.one(
        "select adopted from click_batch where id = ? and adopted is not null for update",
        row -> ClickKey.decode(row.getString(1)),
        id);
  }

  private void addDifference(Sql sql, Map<ClickKey, Long> counts, Map<ClickKey, Long> written) {
    List<Map.Entry<ClickKey, Long>> rows =
        counts.entrySet().stream()
            .map(
                count ->
                    Map.entry(
                        count.getKey(),
                        count.getValue() - written.getOrDefault(count.getKey(), 0L)))
            .filter(count -> count.getValue() > 0)
            .toList();
    var added =
        new WrittenClicks(
            sql,
            rows.stream().map(row -> row.getKey().linkId()).toList(),
            rows.stream().map(row -> row.getKey().quarter()).toList(),
            rows.stream().map(row -> row.getKey().details().encode()).toList(),
            rows.stream().map(Map.Entry::getValue).toList());
    sql.update(
        "insert into click_inbox (link_id, quarter, profile, clicks) select * from unnest(?, ?, ?, ?) order by 1",
        added.linkIds().toArray(Long[]::new),
        added.quarters().toArray(Integer[]::new),
        added.details().toArray(String[]::new),
        added.clicks().toArray(Long[]::new));
    observers.forEach(observer -> observer.accept(added));
  }
}
