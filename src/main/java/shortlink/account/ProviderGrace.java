package shortlink.account;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import shortlink.audit.Audit;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.settings.Settings;

/**
 * The provider does not say when someone leaves, so a linked user's access lapses a grace period
 * after the provider last vouched for them. This class writes what {@link
 * shortlink.access.Actors#ACTIVE} reads.
 */
@Singleton
class ProviderGrace {
  /** It writes only a change, since a node may start while PostgreSQL is read-only. */
  void storeSetting(
      @Observes @Priority(0) NodeStarted started, Database database, Settings settings) {
    settings
        .oidc
        .map(Settings.Oidc::graceDays)
        .filter(days -> days != database.number("select days from provider_grace"))
        .ifPresent(days -> database.update("update provider_grace set days = ?", days));
  }

  /** Starts the period anew, if the user is linked. */
  static void renew(Sql sql, long userId) {
    sql.update(
        "update app_user set confirmed_at = now() where id = ? and subject is not null", userId);
  }

  /** Ends the period at once, however long the setting makes it later. */
  static void end(Sql sql, User user) {
    sql.update("update app_user set confirmed_at = '-infinity' where id = ?", user.id());
    if (!user.lapsed()) {
      Audit.record(sql, null, "user.changed", user.name(), Map.of("lapsed", true, "via", "group"));
    }
  }
}
