package shortlink.importing;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Upload;
import shortlink.link.Creation;
import shortlink.link.Links;
import shortlink.platform.jobs.JobLimits;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Starts imports and previews, and runs them on this node. A file that is unfit as a whole is
 * refused before there is a job. Each batch commits by itself, so the way to finish a job that was
 * cut short is to run its file again.
 */
@Singleton
public class Imports {
  private static final Logger LOG = Logger.getLogger(Imports.class.getName());

  private static final int PER_NODE = 12;
  private static final int BATCHES_AT_ONCE = 2;

  /** {@code ended} completes when the job has, however it went. */
  public record Started(UUID id, CompletableFuture<ImportJob.State> ended) {}

  private final Links links;
  private final Domains domains;
  private final ImportJobs jobs;
  private final StoredUploads files;
  private final Database database;
  private final Scheduler scheduler;
  private final Clock clock;
  private final JobLimits limits;
  private final Map<UUID, Job> unsaved = new ConcurrentHashMap<>();

  @Inject
  Imports(
      Links links,
      Domains domains,
      ImportJobs jobs,
      StoredUploads files,
      Database database,
      Scheduler scheduler,
      Clock clock) {
    this.links = links;
    this.domains = domains;
    this.jobs = jobs;
    this.files = files;
    this.database = database;
    this.scheduler = scheduler;
    this.clock = clock;
    limits =
        new JobLimits(
            scheduler::isStopping,
            "too-many-imports",
            "imports or previews",
            PER_NODE,
            BATCHES_AT_ONCE);
  }

  /** Nobody need have seen this file's preview, so it may wait for {@code acceptUnprotected}. */
  public Started start(
      Actor actor,
      InputStream bytes,
      ImportOptions options,
      boolean dryRun,
      boolean acceptUnprotected)
      throws IOException {
    return start(
        actor, Upload.limited(bytes), null, options, Text.zone(null), dryRun, acceptUnprotected);
  }

  /**
   * For the dashboard, which imports only after a preview with its warnings. The file is dropped
   * once it has been imported.
   */
  public Started start(
      Actor actor, StoredUpload file, ImportOptions options, ZoneId usersZone, boolean dryRun)
      throws IOException {
    return start(actor, to -> files.copy(actor, file, to), file, options, usersZone, dryRun, true);
  }

  private Started start(
      Actor actor,
      Upload.Source bytes,
      @Nullable StoredUpload kept,
      ImportOptions options,
      ZoneId usersZone,
      boolean dryRun,
      boolean acceptUnprotected)
      throws IOException {
    actor.requireWrite();
    Domain otherwise = domains.named(options.domain());
    ImportOwnership workspaces =
        database.read(sql -> ImportOwnership.of(sql, actor, options.team()));
    limits.admit(actor.userId());
    Upload upload = null;
    try {
      upload = Upload.of(bytes);
      FileInspection inspection =
          FileInspection.of(upload, options, clock.instant().atZone(usersZone));
      if (!dryRun && !acceptUnprotected) {
        inspection.requireProtections();
      }
      var job =
          new Job(
              workspaces,
              options,
              dryRun,
              upload,
              kept,
              inspection,
              new DomainAssignment(domains.all(), otherwise));
      // With the zone that was used, for the preview to show and its import to use again.
      var settled = new HashMap<>(options.words());
      settled.put("zone", inspection.dates().zone().getId());
      jobs.add(job.id, dryRun, workspaces, kept, settled, job.report);
      unsaved.put(job.id, job);
      scheduler.once("import", job::work);
      return new Started(job.id, job.ended);
    } catch (IOException | RuntimeException e) {
      limits.release(actor.userId());
      if (upload != null) {
        upload.close();
      }
      throw e;
    }
  }

  void schedule(@Observes NodeStarted started) {
    scheduler.every(
        Duration.ofMillis(500), "import-progress", () -> unsaved.values().forEach(Job::save));
    scheduler.every(
        Duration.ofMinutes(1),
        "import-cleanup",
        () -> {
          jobs.dropOld();
          files.dropOld();
        });
  }

  private final class Job {
    final ImportOwnership workspaces;
    final ImportOptions options;
    final UUID id = UUID.randomUUID();
    final boolean dry;
    final Upload upload;
    final @Nullable StoredUpload kept;
    final FileInspection inspection;
    final DomainAssignment assignment;
    final ImportReport report;
    final CompletableFuture<ImportJob.State> ended = new CompletableFuture<>();
    final TableUpkeep upkeep = new TableUpkeep(database, scheduler);
    volatile ImportJob.State state = ImportJob.State.RUNNING;
    volatile @Nullable String error;
    int reportParts;

    Job(
        ImportOwnership workspaces,
        ImportOptions options,
        boolean dry,
        Upload upload,
        @Nullable StoredUpload kept,
        FileInspection inspection,
        DomainAssignment assignment) {
      this.workspaces = workspaces;
      this.options = options;
      this.dry = dry;
      this.upload = upload;
      this.kept = kept;
      this.inspection = inspection;
      this.assignment = assignment;
      this.report = new ImportReport(inspection, assignment, dry);
    }

    void work() {
      try (upload) {
        runSteps();

        if (kept != null && !dry) {
          files.drop(kept);
        }
        state = ImportJob.State.DONE;
      } catch (Problem problem) {
        error = problem.detail() + ImportJobs.RUN_AGAIN;
      } catch (IOException | RuntimeException e) {
        LOG.log(Level.SEVERE, "An import failed.", e);
        error = Problem.internal().detail() + ImportJobs.RUN_AGAIN;
      } finally {
        end();
      }
    }

    private void runSteps() throws IOException {
      Importer.Steps<?, ?> steps =
          inspection.table().columns().isVisitLog() ? visitSteps() : linkSteps();
      try {
        new Importer<>(
                steps,
                report,
                part -> jobs.addToReport(id, reportParts++, part),
                batch -> scheduler.once("import-batch", batch))
            .run(inspection.table());
      } catch (RuntimeException failure) {
        // The earlier batches' links stay, so they must work too. A stopping node can wait no more.
        if (!dry && !scheduler.isStopping()) {
          links.awaitEveryNode();
        }
        throw failure;
      }
      if (!dry) {
        links.awaitEveryNode();
      }
    }

    private Importer.Steps<RowReader.Reading, List<Creation>> linkSteps() {
      return new Importer.Steps<>(
          new RowReader(inspection, options, assignment, workspaces)::read,
          reading -> reading.links().size(),
          batch ->
              inTurn(
                  actor -> {
                    upkeep.after(report.created(), dry);
                    return new ImportWriter(links, actor, workspaces.team(), id, dry).write(batch);
                  }),
          report::add);
    }

    private Importer.Steps<VisitLog.Visit, VisitLog.Result> visitSteps() {
      return new Importer.Steps<>(
          new VisitLog(inspection.table().columns(), inspection.dates(), assignment, options.slug())
              ::read,
          visit -> 1,
          batch ->
              inTurn(
                  actor -> database.transaction(sql -> VisitLog.write(sql, actor, id, batch, dry))),
          report::add);
    }

    /** Writes one batch, with the rights that the importer has by now. */
    private <R> R inTurn(Function<Actor, R> write) {
      return limits.runBatch(
          () -> write.apply(database.read(sql -> Actors.refreshed(sql, workspaces.actor()))));
    }

    private void end() {
      if (state == ImportJob.State.RUNNING) {
        state = ImportJob.State.FAILED;
      }
      limits.release(workspaces.actor().userId());
      try {
        save();
      } catch (Problem postgresDown) {
        // It stays among the unsaved, and is written when PostgreSQL is back.
      } finally {
        ended.complete(state);
      }
    }

    void save() {
      ImportJob.State now = state;
      jobs.update(id, now, report.summary(error));
      if (now != ImportJob.State.RUNNING) {
        unsaved.remove(id);
      }
    }
  }
}
