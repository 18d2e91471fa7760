package shortlink.account;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.logging.Logger;
import shortlink.audit.Audit;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.settings.Settings;

/**
 * The way back in after a lost password or second factor, for whoever can change the service's
 * settings.
 */
@Singleton
class AdminReset {
  private static final Logger LOG = Logger.getLogger(AdminReset.class.getName());
  private static final String SETTING = "SHORTLINK_ADMIN_RESET";

  void atStart(@Observes @Priority(1) NodeStarted started, Database database, Settings settings) {
    if (settings.adminReset) {
      reset(database, settings);
    }
  }

  /**
   * Makes {@code admin} an enabled admin with the password in the settings and no second factor,
   * whatever it was.
   */
  static void reset(Database database, Settings settings) {
    PasswordHash password =
        PasswordHash.of(
            settings.adminPassword.orElseThrow(
                () ->
                    new CannotStart(
                        SETTING + " needs the new password in SHORTLINK_ADMIN_PASSWORD.")));
    database.write(
        sql -> {
          long id =
              sql.number(
                  """
          insert into app_user (name, role, password_hash) values ('admin', 'admin', ?)
          on conflict (folded_name(name), namesake) do update
          set role = 'admin', admin_by_group = false, enabled = true, password_hash = excluded.password_hash
          returning id
          """,
                  password.stored());
          ProviderGrace.renew(sql, id);
          SecondFactors.clear(sql, null, id, "admin");
          SignIns.endAll(sql, id);
          Audit.record(
              sql, null, "user.changed", "admin", Map.of("passwordSet", true, "via", SETTING));
        });
    LOG.warning(
        "The user admin has a new password and no second factor. Remove "
            + SETTING
            + " before the next start.");
  }
}
