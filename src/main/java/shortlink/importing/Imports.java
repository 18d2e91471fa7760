package shortlink.importing;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Upload;
import shortlink.link.Creation;
import shortlink.link.Links;
import shortlink.link.NewLink;
import shortlink.platform.Platform;
import shortlink.platform.Problem;
import shortlink.platform.Scheduler;
import shortlink.platform.Text;
import shortlink.platform.postgres.Database;

/**
 * Starts imports and previews, and runs them on this node. A file that is unfit as a whole is
 * refused before there is a job. Each batch commits by itself, so the way to finish a job that was
 * cut short is to run its file again.
 */
@Singleton
public class Imports {
  private static final Logger LOG = Logger.getLogger(Imports.class.getName());

  /** However many jobs there are, they leave most of the connections to other work. */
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
  private final ImportSlots slots = new ImportSlots();
  private final Semaphore turns = new Semaphore(BATCHES_AT_ONCE, true);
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
  }

  public Started start(Actor actor, InputStream bytes, ImportOptions options, boolean dryRun)
      throws IOException {
    return start(actor, Upload.limited(bytes), null, options, dryRun);
  }

  /** The file is dropped once it has been imported. */
  public Started start(Actor actor, StoredUpload file, ImportOptions options, boolean dryRun)
      throws IOException {
    return start(actor, to -> files.copy(actor, file, to), file, options, dryRun);
  }

  private Started start(
      Actor actor,
      Upload.Source bytes,
      @Nullable StoredUpload kept,
      ImportOptions options,
      boolean dryRun)
      throws IOException {
    actor.requireWrite();
    Domain otherwise = domains.named(options.domain());
    slots.take(actor.userId());
    Upload upload = null;
    try {
      upload = Upload.of(bytes);
      var job =
          new Job(
              actor,
              dryRun,
              upload,
              kept,
              FileInspection.of(upload, options, clock.instant()),
              new DomainAssignment(domains.all(), otherwise));
      jobs.add(job.id, dryRun, actor, kept, options, job.report.summary(null));
      unsaved.put(job.id, job);
      scheduler.once("import", job::work);
      return new Started(job.id, job.ended);
    } catch (IOException | RuntimeException e) {
      slots.release(actor.userId());
      if (upload != null) {
        upload.close();
      }
      throw e;
    }
  }

  /** A link whose owner is unknown here, or not the importer's to choose, goes to the importer. */
  private Predicate<String> possibleOwners(Actor actor) {
    Set<String> names =
        actor.admin()
            ? Set.copyOf(
                database.read(
                    sql ->
                        sql.list(
                            "select name from app_user", row -> Text.foldedName(row.getString(1)))))
            : Set.of();
    return name -> names.contains(Text.foldedName(name));
  }

  void schedule(@Observes Platform.Started started) {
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
    final Actor actor;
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
        Actor actor,
        boolean dry,
        Upload upload,
        @Nullable StoredUpload kept,
        FileInspection inspection,
        DomainAssignment assignment) {
      this.actor = actor;
      this.dry = dry;
      this.upload = upload;
      this.kept = kept;
      this.inspection = inspection;
      this.assignment = assignment;
      this.report = new ImportReport(inspection, assignment, dry);
    }

    void work() {
      try (upload) {
        var reader =
            new RowReader(
                inspection.table().columns(),
                inspection.dates(),
                assignment,
                possibleOwners(actor));
        new Importer(
                reader,
                report,
                this::create,
                lines -> jobs.addToReport(id, reportParts++, lines),
                batch -> scheduler.once("import-batch", batch))
            .run(inspection.table());
        if (!dry) {
          links.awaitEveryNode();
        }

        if (kept != null && !dry) {
          files.drop(kept);
        }
        state = ImportJob.State.DONE;
      } catch (Problem problem) {
        error = problem.detail() + ImportJobs.RUN_AGAIN;
      } catch (IOException | RuntimeException e) {
        LOG.log(Level.SEVERE, "An import failed.", e);
        error = "The service failed. Its log has the cause." + ImportJobs.RUN_AGAIN;
      } finally {
        end();
      }
    }

    private List<Creation> create(List<NewLink> batch) {
      if (scheduler.isStopping()) {
        throw new Problem(503, "unavailable", "The server was shut down.", null);
      }
      turns.acquireUninterruptibly();
      try {
        upkeep.after(report.created(), dry);
        return new ImportWriter(links, actor, id, dry).write(batch);
      } finally {
        turns.release();
      }
    }

    private void end() {
      if (state == ImportJob.State.RUNNING) {
        state = ImportJob.State.FAILED;
      }
      slots.release(actor.userId());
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
