package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.audit.Audit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.store.LinkBatches;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Bans, which an owner cannot undo, and erasure, which nobody can. Both are in force when they
 * return.
 */
@Singleton
public class Takedowns {
  /** Erasure holds these versions' targets in memory, and a history can be of any length. */
  private static final int VERSIONS_SOUGHT = 100;

  private final LinkTransactions transactions;
  private final LinkRows rows;

  @Inject
  Takedowns(LinkTransactions transactions, LinkRows rows) {
    this.transactions = transactions;
    this.rows = rows;
  }

  /** A deleted link can be banned too, so that it cannot be restored. */
  public Link ban(Actor actor, LinkName name, String reason) {
    String checked = checked(actor, reason);
    Link link =
        transactions.run(
            (sql, touched) -> {
              Link old = rows.lock(sql, actor, name);
              Audit.record(sql, actor, "link.banned", old.name().shortUrl());
              return setBan(sql, touched, List.of(old), checked).getFirst();
            });
    transactions.beforeAnswering();
    return link;
  }

  /** Also from a link that was deleted so long ago that only its slug is left. */
  public void liftBan(Actor actor, LinkName name) {
    actor.requireAdminWrite();
    transactions.run(
        (sql, touched) -> {
          int emptied =
              sql.update(
                  "update link set ban_reason = null where domain_id = ? and slug_fold = ? and slug = ? and target_url = '' and ban_reason is not null",
                  name.domain().id(),
                  name.slug().lowerCase().text(),
                  name.slug().text());
          if (emptied == 0 || rows.lookUp(sql, actor, name).isPresent()) {
            setBan(sql, touched, List.of(rows.lock(sql, actor, name)), null);
          }
          Audit.record(sql, actor, "link.unbanned", name.shortUrl());
          return touched.add(name.asVisited());
        });
    transactions.beforeAnswering();
  }

  /**
   * Disables the user and bans every link that they own, in teams too. Returns the number newly
   * banned.
   */
  public int banUser(Actor actor, String userName, String typedReason) {
    String reason = checked(actor, typedReason);
    long userId =
        transactions.run(
            (sql, touched) -> {
              User user = Users.disable(sql, userName);
              Audit.record(sql, actor, "user.banned", user.name());
              return user.id();
            });
    int banned = 0;
    try {
      // A request that was under way may still add a link, so the second round follows a pause.
      for (int round = 0; round < 2; round++) {
        LinkBatches links = LinkBatches.where("owner_id = ? and ban_reason is null", userId);
        while (links.hasMore()) {
          banned +=
              transactions
                  .run(
                      (sql, touched) ->
                          setBan(
                              sql,
                              touched,
                              rows.lock(sql, links.next(sql)).stream()
                                  .filter(link -> Objects.equals(link.ownerId(), userId))
                                  .toList(),
                              reason))
                  .size();
        }
        transactions.beforeAnswering();
      }
    } catch (Problem failure) {
      transactions.beforeAnswering();
      throw failure;
    }
    return banned;
  }

  /**
   * Leaves only the slug, which nobody can use again, and whose it was. A ban stays, without its
   * reason.
   */
  public void erase(Actor actor, LinkName name) {
    actor.requireWrite();
    try {
      transactions.run(
          (sql, touched) -> {
            Link link = rows.lock(sql, actor, name);
            erase(sql, actor, link);
            return touched.add(link.name().asVisited());
          });
    } finally {
      // Also if the link is gone, since this may be the retry of an erasure whose answer was lost.
      transactions.beforeAnswering();
    }
  }

  private void erase(Sql sql, Actor actor, Link link) {
    actor.require(TeamRole.MANAGER, link.workspaceId());
    link.requireNotBanned(actor);
    List<String> urls =
        sql.list(
            """
            select distinct url #>> '{}' from link_version, lateral (select jsonb_path_query(fields::jsonb, 'lax $.**.targetUrl')
              union all select fields::jsonb -> 'goneUrl') as found(url)
            where link_id = ? and (action = ? or version > ?) and jsonb_typeof(url) = 'string'
            """,
            row -> row.getString(1),
            link.id(),
            History.CREATED,
            link.version() - VERSIONS_SOUGHT);
    transactions.announce(new LinkChange.Erasing(link, urls, actor, sql));
    for (String table : List.of("link_version", "link_tag", "imported_target")) {
      sql.update("delete from " + table + " where link_id = ?", link.id());
    }
    sql.update(
        "update link set erased = true, deleted_at = coalesce(deleted_at, now()) where id = ?",
        link.id());
    sql.update(DeletedLinks.EMPTY, (Object) new Long[] {link.id()});
    Audit.record(sql, actor, "link.erased", link.name().shortUrl());
  }

  /** A ban is no field of the link, so it makes no version that its owner could go back from. */
  private List<Link> setBan(
      Sql sql, List<LinkName> touched, List<Link> locked, @Nullable String reason) {
    List<Long> ids = locked.stream().map(Link::id).toList();
    sql.update(
        "update link set ban_reason = ? where id = any(?)", reason, ids.toArray(Long[]::new));
    List<Link> links = rows.withIds(sql, ids);
    links.forEach(link -> touched.add(link.name().asVisited()));
    transactions.announce(new LinkChange.Saved(links, "edited", sql));
    return links;
  }

  private static String checked(Actor actor, String typedReason) {
    actor.requireAdminWrite();
    String reason = Text.line("reason", typedReason, LinkEdit.MAX_TEXT_LENGTH);
    if (reason.isEmpty()) {
      throw Problem.invalid("reason", "Give a reason. The link's owner will see it.");
    }
    return reason;
  }
}
