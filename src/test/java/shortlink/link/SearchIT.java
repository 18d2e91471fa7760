package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.link.LinkServices.fields;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.access.Actor;
import shortlink.account.User;
import shortlink.domain.Domain;
import shortlink.link.bulk.TagEdits;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkState;
import shortlink.link.model.SplitTarget;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.Scope;
import shortlink.link.store.TextSearch;
import shortlink.platform.json.JsonInput;
import shortlink.platform.postgres.Condition;
import shortlink.platform.text.Text;
import shortlink.testing.Samples;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/** What a search finds, in databases of each kind of locale. */
class SearchIT {
  /** Titles, each with other ways to type it. */
  private static final Map<String, List<String>> SPELLINGS =
      Map.of(
          "Trống đồng",
          List.of("trong dong", "TRỐNG ĐỒNG"),
          "Äpfel",
          List.of("apfel", "äpfel", "ÄPFEL", "A\u0308pfel"),
          "École",
          List.of("école", "ÉCOLE"),
          "Москва весна",
          List.of("москва", "ВЕСНА моСКВА"),
          "Việt Nam Đẹp",
          List.of("VIỆT", "đẹp việt"),
          "Straße",
          List.of("STRASSE", "STRAẞE"),
          "ΟΔΟΣ",
          List.of("οδός", "οδοσ"),
          "İstanbul ırmak",
          List.of("istanbul", "ISTANBUL IRMAK"),
          "東京タワー",
          List.of("東京", "ﾀﾜｰ"),
          "Summer Sale",
          List.of("sale summer", "ＳＡＬＥ\u3000summer"));

  @AutoClose private static final LinkServices STORE = new LinkServices();

  private final Actor ann = STORE.newMember();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "locale 'C'",
        "locale 'C.UTF-8'",
        "locale 'C' locale_provider icu icu_locale 'tr-TR'"
      })
  void caseAndAccentsAreFoldedAndTheIndexIsUsedWhateverTheLocale(String locale) {
    try (var store = new LinkServices(LinkServices.emptyDatabase(locale))) {
      Domain domain = store.domains.defaultDomain();
      List<String> titles = List.copyOf(SPELLINGS.keySet());
      store.createMany(
          store.admin, domain, titles.size(), i -> fields().set(LinkField.TITLE, titles.get(i)));
      store.createMany(
          store.admin, domain, 300, i -> fields().set(LinkField.TITLE, "Привет 大阪 " + i));

      SPELLINGS.forEach(
          (title, spellings) -> {
            for (String typed : spellings) {
              LinkFilter filter = store.filter("q", typed);
              assertThat(store.search.search(store.admin, filter, null, 10).items())
                  .as(typed)
                  .extracting(link -> link.fields().title())
                  .containsExactly(title);
              assertThat(indexPlan(store, typed))
                  .as(typed)
                  .containsPattern("Bitmap Index Scan on link_search .*rows=1(\\.00)? ");
            }
          });

      var users = store.users;
      users.add(store.admin, "Ирина Ärger", User.Role.MEMBER, "long enough");
      assertThat(users.get(store.admin, "иРИНА äRGER").name()).isEqualTo("Ирина Ärger");
      assertThatThrownBy(
              () -> users.add(store.admin, "ирина ärger", User.Role.MEMBER, "long enough"))
          .hasMessageContaining("has this name already");
      store.create(store.admin, "hers", fields().owner("ИРИНА ÄRGER"));
      assertThat(store.find(store.admin, "owner", "ирина a\u0308rger")).containsExactly("hers");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Łódź, lodz, true",
    "Lodz, ŁÓDŹ, true",
    "Ærø, aero, true",
    "Œuvre, oeuvre, true",
    "Þórður, thordur, true",
    "Αθήνα, ΑΘΗΝΑ, true",
    "שָׁלוֹם, שלום, true",
    "مُحَمَّد, محمد, true",
    "Ёлка, елка, true",
    "мой, мои, false",
    "がき, かき, false",
    "が, か, false",
    "कुल, कल, false",
    "한, 하, false",
    "café, '\u0301', false"
  })
  void marksAreIgnoredUnlessTheyMakeAnotherLetter(String title, String typed, boolean found) {
    STORE.createMany(
        ann, STORE.domains.defaultDomain(), 1, i -> fields().set(LinkField.TITLE, title));

    assertThat(STORE.find(ann, "q", typed)).hasSize(found ? 1 : 0);
    assertThat(STORE.find(ann, "q", title)).hasSize(1);
  }

  @Test
  void tagsAndTheExternalIdAreFoundUntilTheyChange() {
    Link link =
        STORE.create(
            ann,
            "drum",
            fields()
                .set(LinkField.TAGS, List.of("Đông Sơn", "bronze"))
                .set(LinkField.EXTERNAL_ID, "INV-1902"));
    assertThat(STORE.find(ann, "q", "dong son bronze inv-19")).containsExactly("drum");
    assertThat(STORE.find(ann, "q", ",")).isEmpty();

    STORE.tags.rename(ann, Scope.ALL, "bronze", "copper", TagEdits.Consent.PLAIN_RENAME);
    STORE.tags.delete(ann, Scope.ALL, "Đông Sơn");
    STORE.links.update(ann, link.name(), new LinkEdit().set(LinkField.EXTERNAL_ID, "LOAN-7"), null);

    assertThat(STORE.find(ann, "q", "copper loan-7")).containsExactly("drum");
    for (String former : List.of("bronze", "dong", "inv-19")) {
      assertThat(STORE.find(ann, "q", former)).as(former).isEmpty();
    }
  }

  @Test
  void eachStateFindsJustTheLinksThatShowIt() {
    List<String> causes =
        List.of(
            "enabled = false",
            "ban_reason = 'spam'",
            "expires_at = now() - interval '1 hour'",
            "max_clicks = 2, uses = 2",
            "starts_at = now() + interval '1 hour'",
            "deleted_at = now()");
    List<Link> made =
        STORE.createMany(ann, STORE.domains.defaultDomain(), 1 << causes.size(), i -> fields());
    var updates = new StringBuilder();
    for (int combination = 0; combination < made.size(); combination++) {
      for (int cause = 0; cause < causes.size(); cause++) {
        if ((combination >> cause & 1) == 1) {
          updates.append(
              "update link set %s where id = %d;"
                  .formatted(causes.get(cause), made.get(combination).id()));
        }
      }
    }
    STORE.stores.sql(updates.toString());
    List<Link> links = STORE.search.withIds(ann, made.stream().map(Link::id).toList());

    for (LinkState state : LinkState.values()) {
      assertThat(STORE.find(ann, "state", state.toString()))
          .as("%s", state)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              links.stream()
                  .filter(link -> link.stateAt(Instant.now()) == state)
                  .map(link -> link.name().slug().text())
                  .toList());
    }
  }

  @Test
  void postgresTakesNoTwoNamesForOneThatTheServiceTellsApart() {
    assertThat(
            STORE.stores.sql(
                """
                select chr(n) || folded_name(chr(n)) from generate_series(33, 125300) n
                where n not between 13312 and 42559 and n not between 44032 and 63743 and folded_name(chr(n)) <> chr(n)
                """))
        .hasSizeGreaterThan(1_300)
        .allMatch(pair -> Text.foldedName(pair).codePoints().distinct().count() == 1);
  }

  @Test
  void everyTargetIsSearchedAsItIsShownAndAsItIsStored() {
    STORE.create(
        ann,
        "branches",
        fields()
            .set(
                LinkField.RULES,
                List.of(
                    Samples.rule(
                        "ios", null, null, new TargetUrl("https://bücher.example/Привет мир"))))
            .set(
                LinkField.SPLIT,
                List.of(new SplitTarget(new TargetUrl("https://variant.example/b"), 1))));
    STORE.create(ann, "other", fields().set(LinkField.TITLE, "20%descuento"));

    for (String typed :
        List.of(
            "variant.example",
            "BÜCHER.example/привет",
            "xn--bcher-kva",
            "%D0%BC%D0%B8%D1%80",
            "привет%20мир",
            "branches variant")) {
      assertThat(STORE.find(ann, "q", typed)).as(typed).containsExactly("branches");
    }
    assertThat(STORE.find(ann, "q", "20%desc")).containsExactly("other");
    assertThat(STORE.find(ann, "q", "targetUrl")).isEmpty();
    assertThat(STORE.find(ann, "q", "variant absent")).isEmpty();

    STORE.links.update(
        ann,
        STORE.search.name(null, "branches"),
        new LinkEdit().set(LinkField.SPLIT, List.of()),
        null);
    assertThat(STORE.find(ann, "q", "variant")).isEmpty();
  }

  @Test
  void shortLinkIsFoundInEveryFormAndOnlyOnItsDomain() {
    Domain cafe = STORE.domainEdits.add(STORE.admin, "cafe.example", JsonInput.of(Map.of()));
    STORE.create(ann, "Menü", fields());
    STORE.create(ann, "no-menü", fields());
    STORE.links.create(ann, new NewLink(cafe, new Slug("menü2"), fields()));

    for (String typed :
        List.of(
            "sho.rt/menü",
            "SHO.RT:8443/go/Menü",
            "https://sho.rt/go/menü",
            LinkServices.BASE_URL + "/Men%C3%BC",
            LinkServices.BASE_URL + "/Men%C3%BC?_qr",
            "sho.rt/menu?utm_source=poster#top")) {
      assertThat(STORE.find(ann, "q", typed)).as(typed).containsExactly("Menü");
    }
    assertThat(STORE.find(ann, "q", "sho.rt/?_qr")).isEmpty();
    assertThat(STORE.find(ann, "q", "www.cafe.example/menü")).containsExactly("menü2");
    assertThat(STORE.find(ann, "q", "/menü")).containsExactly("menü2", "Menü");
    assertThat(STORE.find(ann, "q", "/go/menü")).containsExactly("menü2", "Menü");
  }

  @Test
  void targetHostFindsExactlyTheLinksThatBlockingItStops() {
    List<String> targets =
        List.of(
            "https://spam.example",
            "https://WWW.Spam.Example.:8080/x",
            "https://%73pam.example/",
            "irc://chat.spam.example/room",
            "https://notspam.example/",
            "https://spam-example/",
            "https://spam.example.org/",
            "https://example.org/?to=www.spam.example",
            "https://bücher.example/",
            "https://bucher.example/",
            "http://0xc0.0.2.1/",
            "http://[::ffff:192.0.2.1]/",
            "http://[2001:DB8:0::1]/");
    List<Link> made =
        STORE.createMany(
            ann,
            STORE.domains.defaultDomain(),
            targets.size(),
            i ->
                fields()
                    .set(LinkField.TITLE, "www.spam.example")
                    .set(LinkField.TAGS, List.of(".spam.example"))
                    .set(LinkField.EXTERNAL_ID, i + ".spam.example")
                    .set(
                        LinkField.SPLIT,
                        List.of(new SplitTarget(new TargetUrl(targets.get(i)), 1))));

    for (String host : List.of("spam.example", "BÜCHER.example", "192.0.2.1", "[2001:db8::1]")) {
      STORE.blockedHosts.add(STORE.admin, host);
      List<String> stopped =
          made.stream()
              .filter(
                  link ->
                      link.policy()
                          .targets()
                          .flatMap(t -> t.host().stream())
                          .anyMatch(STORE.blockedHosts::blocks))
              .map(link -> link.name().slug().text())
              .toList();
      STORE.blockedHosts.remove(STORE.admin, host);
      assertThat(STORE.find(ann, "targetHost", host))
          .as(host)
          .isNotEmpty()
          .isEqualTo(stopped.reversed());
    }
  }

  /** How many rows the index gives shows whether it knows the word's letters. */
  private static String indexPlan(LinkServices store, String typed) {
    Condition words = TextSearch.words(typed, store.domains);
    return store.database.transaction(
        sql -> {
          sql.update("set local enable_seqscan = off");
          return String.join(
              "\n",
              sql.list(
                  "explain (analyze, costs off) select from link l where " + words.sql(),
                  row -> row.getString(1),
                  words.values().toArray()));
        });
  }
}
