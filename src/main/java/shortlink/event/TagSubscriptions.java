package shortlink.event;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.audit.Audit;
import shortlink.link.bulk.TagFollower;
import shortlink.platform.postgres.Sql;

/** The subscriptions to a tag. */
@Singleton
class TagSubscriptions implements TagFollower.Source {
  @Override
  public List<TagFollower> of(Sql sql, Actor actor, String tag) {
    return sql.list(
        "select s.id, s.url is not null as webhook, s.key_team_id, case when s.own_only then s.user_id else s.team_id end as workspace_id, "
            + Actors.COLUMNS
            + " from subscription s join app_user u on u.id = s.user_id where s.tag = ? and s.ended_at is null and "
            + Subscriptions.UNEXPIRED
            + " order by s.id for no key update of s",
        row ->
            new Follower(
                sql,
                actor,
                row.getObject("id", UUID.class),
                (row.getBoolean("webhook") ? "a webhook of " : "an event feed of ")
                    + row.getString("user_name"),
                Actors.read(row, null).limitedTo(row.getObject("key_team_id", Long.class)),
                row.getObject("workspace_id", Long.class)),
        tag);
  }

  @Override
  public void renamed(Sql sql, String from, String to) {
    sql.update(
        "update subscription set former_tag = null where former_tag = ? and tag = ?", from, to);
  }

  /** {@code chosen} is the one workspace that the subscription is limited to. */
  private record Follower(
      Sql sql, Actor actor, UUID id, String name, Actor owner, @Nullable Long chosen)
      implements TagFollower {
    @Override
    public boolean covers(@Nullable Long workspaceId) {
      return owner.sees(workspaceId) && (chosen == null || chosen.equals(workspaceId));
    }

    /**
     * An admin's subscription to everything may be waiting for a campaign that has no links yet.
     */
    @Override
    public boolean isUpToTheActor() {
      return actor.admin() || !owner.admin() || chosen != null;
    }

    /**
     * Nothing to do: a subscription has no list of workspaces, and tells its owner only of links
     * that they may see.
     */
    @Override
    public void lose(List<Long> workspaceIds) {}

    @Override
    public void follow(String newName) {
      sql.update("update subscription set former_tag = tag, tag = ? where id = ?", newName, id);
    }

    /**
     * It stays for as long as its events are kept, so that its program can still get the last ones.
     */
    @Override
    public void end() {
      sql.update(
          "update subscription set ended_at = now(), expires_at = least(expires_at, now() + interval '7 days') where id = ?",
          id);
      Audit.record(sql, actor, "subscription.ended", id.toString());
    }
  }
}
