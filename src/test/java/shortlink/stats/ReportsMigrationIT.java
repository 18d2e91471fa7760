package shortlink.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shortlink.access.Actor;
import shortlink.click.Dimension;
import shortlink.click.Quarters;
import shortlink.domain.Domains;
import shortlink.link.search.Scope;
import shortlink.platform.postgres.Database;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** Clicks that were rolled up before groups had breakdowns and links had a last click. */
class ReportsMigrationIT {
  @Test
  void oldClicksAreInReportsAndGiveTheLastClick() {
    Stores stores = Shared.stores().another(10);
    stores.migrateTo("5");
    stores.sql(
        """
        insert into app_user (name, role, password_hash) values ('owner', 'member', '');
        insert into link (domain_id, slug, slug_fold, owner_id, target_url, tags, enabled, uses,
                          forward_query, permanent, rules, split, version, created_at, updated_at)
        values (0, 'old', 'old', 1, 'https://example.com/', '{print}', true, 0, false, false, '[]', '[]', 1, now(), now());
        insert into link_total values (1, 1, 12, 4, 0);
        insert into click_period values
          (1, 96, %1$d, E'p3\\t5\\nRdirect\\t5\\n'),
          (1, 96, %1$d + 96, E'p9\\t1\\np40\\t6\\nb90\\t1\\nRpress.example\\t7\\n'),
          (1, 96, %1$d + 192, E'b1\\t3\\n');
        insert into click_membership values (1, '{*,1,*|print,1|print}');
        insert into click_group_day values ('1|print', %1$d, E'p3\\t5\\n')
        """
            .formatted(Quarters.containing(Instant.parse("2025-06-10T00:00:00Z"))));

    var database = new Database(stores.asSettings());
    database.open();
    ScopeReport whole =
        new Reports(database, new RollUp(database), new Domains(database, stores.asSettings()))
            .of(
                Actor.of(1, "owner", false, Map.of(), null),
                new Scope("print", null, null, null),
                Range.parse(Map.of("from", "2025-06-01", "to", "2025-06-30")::get, Instant.EPOCH),
                Audience.MEMBER);
    database.close();

    assertThat(whole.report().by(Dimension.REFERRERS))
        .containsExactly(new Report.Item("press.example", 7), new Report.Item("direct", 5));
    assertThat(whole.report().botClicks()).isEqualTo(4);
    assertThat(whole.links()).extracting(ScopeReport.LinkClicks::clicks).containsExactly(12L);
    assertThat(stores.sql("select last_click_at = '2025-06-11T10:15:00Z' from link_total"))
        .containsExactly("t");
  }
}
