package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import shortlink.feed.Changes;
import shortlink.job.Jobs;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** The clean-up after imports, with more rows than one step deletes. */
class CleanUpIT {
  @Test
  void oldJobsFilesAndRehearsalsGoAndNewOnesStay() {
    Stores stores = Shared.stores().another(1);
    var database = new Database(stores.asSettings());
    database.open();
    try {
      stores.sql(
          """
          insert into app_user (name, role, password_hash) values ('ann', 'member', '');
          insert into job (id, kind, user_id, dry_run, state, options, progress, leased_until)
          select gen_random_uuid(), 'import', 1, true, 'running', '{}', '{}', now() + interval '1 minute' - days * interval '1 day' from unnest(array[0, 8]) days;
          insert into import_report select id, n, 'line' from job, generate_series(1, 50) n;
          insert into import_file select id, n, 1, 'part', leased_until from job, generate_series(1, 50) n;
          insert into dry_run_link select id, n, 0, n, 1, 'target' from job, generate_series(1, 12000) n
          """);

      new Jobs(database, new Changes(database, () -> {}), new Scheduler(database, Thread::new))
          .dropOld();
      new ImportJobs(database).dropOldDryRunLinks();
      new StoredUploads(database).dropOld();

      assertThat(stores.sql("select count(*) from job")).containsExactly("1");
      assertThat(stores.sql("select count(*) from import_report")).containsExactly("50");
      assertThat(stores.sql("select count(*) from import_file")).containsExactly("50");
      assertThat(stores.sql("select count(*) from dry_run_link")).containsExactly("12000");
    } finally {
      database.close();
    }
  }
}
