package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.account.User;
import shortlink.link.store.SearchText;
import shortlink.testing.Stores;

/** Links and users that were stored under earlier rules for what matches. */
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

  @Test
  void storedLinksGetTheTextThatNewOnesWouldAndEmptiedOnesNone() {
    Stores stores = LinkServices.emptyDatabase("locale 'C' locale_provider icu icu_locale 'tr-TR'");
    stores.migrateTo("20");
    stores.sql(
        """
        insert into link (domain_id, slug, slug_fold, target_url, title, tags, external_id, search_text, enabled, uses,
                          forward_query, permanent, rules, split, version, created_at, updated_at)
        select 0, slug, slug, 'https://example.com/', title, tags::text[], external_id,
               concat_ws(E'\\n', '/' || slug, title, 'https://example.com/', E'.example.com\\t'),
               true, 0, false, false, '[]', '[]', 1, now(), now()
        from (values ('plain', 'menu', '{}', null), ('title', 'trống đồng', '{}', null),
                     ('tags', null, '{PRINT,Big Hall}', null), ('id', null, '{}', 'INV-1'), ('both', null, '{a}', 'B'),
                     ('accent', null, '{Été}', null), ('other', null, '{}', 'Nº 5'), ('emptied', null, '{}', null))
          given(slug, title, tags, external_id);
        insert into link_total (link_id, clicks, imported_clicks) select id, 0, 0 from link;
        update link set target_url = '', search_text = null, deleted_at = now() where slug = 'emptied'
        """);

    try (var store = new LinkServices(stores)) {
      new SearchBackfill(store.database, store.writes).run();

      assertThat(store.search.search(store.admin, store.filter("q", ""), null, 10).items())
          .hasSize(7)
          .allSatisfy(
              link ->
                  assertThat(
                          store.database.list(
                              "select string_to_table(search_text, E'\\n') from link where id = ?",
                              row -> row.getString(1),
                              link.id()))
                      .containsExactlyInAnyOrderElementsOf(SearchText.of(link).lines().toList()));
      assertThat(store.find(store.admin, "q", "trong dong")).containsExactly("title");
      assertThat(stores.sql("select slug from link where search_text is null"))
          .containsExactly("emptied");
    }
  }
}
