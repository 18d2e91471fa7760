package shortlink.dashboard.web;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.function.LongFunction;
import shortlink.job.JobState;
import shortlink.job.StartedJob;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.BulkJobs;
import shortlink.platform.http.UrlEncoded;

/** Ends a form that has started a change to many links. */
@RequestScoped
public class JobResults {
  @Inject Viewer viewer;
  @Inject BulkJobs jobs;

  /**
   * Goes to {@code url} with a notice if the job has changed all that it should. Otherwise it goes
   * to the job's own page, which shows the progress and names the links that were passed over.
   *
   * @param listQuery the filters of the list that the job's page leads back to
   * @param words says what was done to that many links
   */
  public void show(BulkJob job, String url, UrlEncoded listQuery, LongFunction<String> words) {
    if (job.state() == JobState.DONE && job.progress().refused() == 0) {
      viewer.redirect(url, Notice.afterJob(words.apply(job.progress().changed()), job));
    } else {
      viewer.redirect(
          viewer.url("bulk") + listQuery.with("job", String.valueOf(job.id())).toQuery());
    }
  }

  /** As {@link #show}, back to the list, for a job that may still be running. */
  public void showInList(StartedJob started, UrlEncoded listQuery, LongFunction<String> words) {
    started.awaitBriefly();
    show(
        jobs.get(viewer.actor(), started.id().toString()),
        viewer.url("") + listQuery.toQuery(),
        listQuery,
        words);
  }
}
