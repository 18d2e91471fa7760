package shortlink.report;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.link.bulk.TagFollower;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Sql;

/** The shared reports of a tag. */
@Singleton
class TagReports implements TagFollower.Source {
  private final ReportRows rows;

  @Inject
  TagReports(ReportRows rows) {
    this.rows = rows;
  }

  @Override
  public List<TagFollower> of(Sql sql, Actor actor, String tag) {
    return rows
        .where(
            sql,
            Condition.of("r.tag = ? and coalesce(r.expires_at > now(), true)", tag),
            "order by r.id for update of r")
        .stream()
        .<TagFollower>map(report -> new Follower(sql, actor, report))
        .toList();
  }

  private record Follower(Sql sql, Actor actor, SharedReport report) implements TagFollower {
    @Override
    public String name() {
      String name = report.terms().name();
      SharedReport.Maker maker = report.maker();
      return name != null && actor.seesWorkOf(maker.id(), maker.keyTeamId())
          ? "the shared report “" + name + "”"
          : "a report that " + maker.name() + " has shared";
    }

    @Override
    public boolean covers(@Nullable Long workspaceId) {
      return workspaceId != null
          && report.workspaces().stream().anyMatch(workspace -> workspace.id() == workspaceId);
    }

    @Override
    public boolean isUpToTheActor() {
      return true;
    }

    @Override
    public void lose(List<Long> workspaceIds) {
      sql.update(
          "update shared_report set workspace_ids = array(select unnest(workspace_ids) except select unnest(?)) where id = ?",
          workspaceIds.toArray(Long[]::new),
          report.id());
    }

    @Override
    public void follow(String newName) {
      sql.update("update shared_report set tag = ? where id = ?", newName, report.id());
    }

    @Override
    public void end() {
      SharedReports.delete(sql, actor, report.id());
    }
  }
}
