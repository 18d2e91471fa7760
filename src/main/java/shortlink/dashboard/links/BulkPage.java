package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Page;
import shortlink.job.JobState;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.BulkJobs;

/**
 * The progress and the result of a change to many links. Its query keeps the list's filters for the
 * way back.
 */
@Named
@RequestScoped
public class BulkPage extends Page {
  @Inject BulkJobs jobs;

  private @Nullable BulkJob job;

  @Override
  protected void load() {
    job = jobs.get(viewer.actor(), viewer.query().get("job"));
  }

  public BulkJob job() {
    return Objects.requireNonNull(job);
  }

  public boolean running() {
    return job != null && job.state() == JobState.RUNNING;
  }

  public String listUrl() {
    return viewer.url("") + viewer.query().with("job", "").toQuery();
  }
}
