package shortlink.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import shortlink.access.Actors;
import shortlink.platform.postgres.Database;
import shortlink.platform.settings.Settings;
import shortlink.testing.Authenticator;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** Lapsing at an upgrade, in an outage and at a reset. {@code SingleSignOnIT} has the rest. */
class LapseIT {
  private final Stores stores = Shared.stores().another(10);

  @Test
  void graceCountsFromTheUpgradeAndOnlyForLinkedUsers() {
    stores.migrateTo("20");
    stores.sql(
        """
        insert into app_user (name, role, issuer, subject, last_sign_in_at) values
          ('linked', 'member', 'https://id.example', '42', now() - interval '1 year'),
          ('local', 'member', null, null, now() - interval '1 year')
        """);

    stores.migrateTo("latest");

    assertThat(
            stores.sql(
                "select round(extract(epoch from %s - now()) / 86400) from app_user u where %s order by name"
                    .formatted(Actors.LAPSES_AT, Actors.ACTIVE)))
        .containsExactly("30", null);
  }

  @Test
  void adminsKeyAndSignInThatAreRememberedForAnOutageLapseInIt() {
    stores.migrateTo("latest");
    String key = stores.addMember("leaver");
    stores.sql("update app_user set role = 'admin'");
    Settings settings = stores.asSettings();
    var database = new Database(settings);
    database.open();
    Clock now = Clock.systemUTC();
    var signIns = new SignIns(database, new LastUses(database, now), settings, now);
    String token =
        new Passwords(database, signIns, settings)
            .signIn("leaver", Stores.ADMIN_PASSWORD, new SignIns.Browser("", ZoneOffset.UTC))
            .orElseThrow();
    stores.sql("update app_user set subject = '42', confirmed_at = now() - interval '29 days'");
    var keys = new ApiKeys(database, new LastUses(database, now), now);
    var today = new RememberedKeys(database, keys, signIns, now);
    var later = new RememberedKeys(database, keys, signIns, Clock.offset(now, Duration.ofDays(2)));
    today.reload();
    later.reload();

    database.close();

    assertThat(today.authenticate(key)).isPresent();
    assertThat(today.recallSignIn(token)).isPresent();
    assertThat(later.authenticate(key)).isEmpty();
    assertThat(later.recallSignIn(token)).isEmpty();
  }

  @Test
  void adminResetRevivesALapsedAdminAndClearsTheirSecondFactor() {
    var database = new Database(stores.asSettings());
    database.open();
    stores.addMember("admin");
    Authenticator.giveTo(stores, "admin");
    stores.sql("update app_user set subject = '42', confirmed_at = '-infinity'");

    AdminReset.reset(database, stores.asSettings());
    database.close();

    assertThat(stores.sql("select name from app_user u where " + Actors.ACTIVE))
        .containsExactly("admin");
    assertThat(stores.sql("select user_id from second_factor")).isEmpty();
    assertThat(stores.sql("select action from audit_entry")).contains("second-factor.cleared");
  }
}
