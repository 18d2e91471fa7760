package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.store.LinkRows;
import shortlink.platform.json.Json;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Links as the jobs that request their targets need them. Those jobs act for no user, so they see
 * every link.
 */
@Singleton
public class FetchedLinks {
  private final LinkTransactions transactions;
  private final LinkRows rows;

  @Inject
  FetchedLinks(LinkTransactions transactions, LinkRows rows) {
    this.transactions = transactions;
    this.rows = rows;
  }

  /** Empty if the link is deleted. */
  public Optional<Link> find(Sql sql, long id) {
    return live(rows.withIds(sql, List.of(id)));
  }

  /** As {@link #find}, and the link cannot change until the transaction ends. */
  public Optional<Link> lock(Sql sql, long id) {
    return live(rows.lock(sql, List.of(id)));
  }

  /**
   * Gives a locked link its page's title, as if its current version had always had it. A new
   * version would make the next edit of whoever has just read the link fail with a conflict.
   */
  public void fillTitle(Sql sql, Link link, String title) {
    LinkFields fields;
    try {
      fields =
          Records.<LinkFields>build(
                  LinkFields.class,
                  (name, type) ->
                      name.equals("title") ? title : Records.values(link.fields()).get(name))
              .checkSize();
    } catch (Problem noRoomForATitle) {
      return;
    }
    var titled =
        new Link(
            link.id(),
            link.name(),
            link.ownership(),
            fields,
            link.clicks(),
            link.revision(),
            link.banReason(),
            link.health());
    rows.update(sql, List.of(titled));
    sql.update(
        "update link_version set fields = ? where link_id = ? and version = ?",
        Json.text(History.Row.of(titled).fields()),
        link.id(),
        link.version());
    transactions.announce(new LinkChange.Saved(List.of(titled), "edited", sql));
  }

  private static Optional<Link> live(List<Link> found) {
    return found.stream().filter(link -> !link.isDeleted()).findFirst();
  }
}
