package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Page;
import shortlink.link.BulkJobs;

/**
 * The progress of an action on all matching links. Its query keeps the list's filters for the way
 * back.
 */
@Named
@RequestScoped
public class BulkPage extends Page {
  @Inject BulkJobs jobs;

  private BulkJobs.@Nullable Job job;

  @Override
  protected void load() {
    job = jobs.get(viewer.actor(), viewer.query().get("job"));
  }

  public BulkJobs.Job job() {
    return Objects.requireNonNull(job);
  }

  public boolean running() {
    return job != null && job.state().equals("running");
  }

  public String listUrl() {
    return viewer.url("") + viewer.query().with("job", "").toQuery();
  }
}
