package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.account.User;
import shortlink.testing.Stores;

/** Links and users that were stored while PostgreSQL's locale still decided what matches. */
class SearchMigrationIT {
  @Test
  void oldLinksBecomeSearchableAndNamesThatNowFoldAlikeBothStay() {
    Stores stores = LinkServices.emptyDatabase("locale 'C'");
    stores.migrateTo("5");
    stores.sql(
        """
        insert into app_user (name, role, password_hash) values ('Ärne', 'member', ''), ('ärne', 'member', '');
        insert into link (domain_id, slug, slug_fold, owner_id, target_url, title, tags, enabled, uses,
                          forward_query, permanent, rules, split, version, created_at, updated_at)
        select 0, 's' || n, 's' || n, 1 + n % 2, 'https://example.com/', 'Äpfel', '{}', true, 0, false, false,
               '[]', '[{"targetUrl":"https://split.example/","weight":1}]', 1, now(), now()
        from generate_series(1, 600) n;
        insert into link_total (link_id, owner_id, clicks, imported_clicks) select id, owner_id, 0, 0 from link
        """);

    try (var store = new LinkServices(stores)) {
      new SearchBackfill(store.database, store.writes).run();

      assertThat(store.find(store.admin, "q", "äpfel")).hasSize(600);
      assertThat(store.find(store.admin, "targetHost", "split.example")).hasSize(600);
      var users = store.users;
      assertThat(List.of("Ärne", "ärne", "ÄRNE"))
          .map(name -> users.get(store.admin, name).id())
          .containsExactly(1L, 2L, 1L);
      assertThatThrownBy(() -> users.add(store.admin, "ÄRNE", User.Role.MEMBER, "long enough"))
          .hasMessageContaining("has this name already");
      assertThat(
              store
                  .bulk
                  .handOver(
                      store.admin,
                      users.list(store.admin).stream()
                          .filter(user -> user.id() == 1)
                          .findFirst()
                          .orElseThrow(),
                      "ärne")
                  .progress()
                  .changed())
          .isEqualTo(300);
    }
  }
}
