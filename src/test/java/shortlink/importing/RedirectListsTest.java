package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.importing.Transfers.read;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.importing.file.Field;
import shortlink.importing.file.Row;
import shortlink.link.AppliedEdits;
import shortlink.link.NewLink;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.problem.Problem;

class RedirectListsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
          /a https://example.com/x                                     ¦ a https://example.com/x query
          /a/   https://example.com/x#top   301!  # old                ¦ a https://example.com/x#top query permanent
          /gh/* https://example.com/code/:splat 302                    ¦ gh https://example.com/code/{path} query path
          /a https://example.com/x;                                    ¦ a https://example.com/x
          "/a" "https://example.com/x;y";                              ¦ a https://example.com/x;y
          ~^/a\\.pdf/?$ https://example.com/x$is_args$args;            ¦ a.pdf https://example.com/x query
          rewrite ^/d/(.*)$ https://example.com/$1 permanent;          ¦ d https://example.com/{path} query path permanent
          location = /a { return 302 https://example.com/x; }          ¦ a https://example.com/x
          Redirect 301 /a https://example.com/x                        ¦ a https://example.com/x query path permanent
          RedirectPermanent "/a" "https://example.com/x"               ¦ a https://example.com/x query path permanent
          RedirectMatch temp ^/a$ https://example.com/x                ¦ a https://example.com/x query
          RewriteRule ^a/?$ https://example.com/x? [NC,R=301,L]        ¦ a https://example.com/x permanent
          redir /a https://example.com/x permanent                     ¦ a https://example.com/x permanent
          cf.example/a,https://example.com/x,301,,,,                   ¦ a https://example.com/x permanent
          cf.example/a,https://example.com/x,302,TRUE,,TRUE,TRUE       ¦ a https://example.com/x query path
          {"redirects":[{"source":"/d/:p*","destination":"https://example.com/:p*"}]} ¦ d https://example.com/{path} query path
          {"hosting":{"redirects":[{"source":"/a","destination":"https://example.com/","type":301}]}} ¦ a https://example.com/ query permanent
          """)
  void ruleBecomesTheLinkThatDoesTheSame(String rule, String link) {
    assertThat(links(rule)).containsExactly(link);
    if (!rule.startsWith("{") && !rule.startsWith("cf.")) {
      assertThat(links("\ufeff# Short links\r\n\r\n\t" + rule + "\r\n")).containsExactly(link);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
          /news/:year/:id https://example.com/:year/:id   ¦ cannot keep this pattern
          /old/* https://example.com/                     ¦ every path below "/old"
          /a https://example.com/at 302 Country=at        ¦ condition "Country=at"
          redir @old https://example.com/new permanent    ¦ condition "@old"
          /shop id=:id https://example.com/:id 301        ¦ condition "id=:id"
          /api/* https://example.com/:splat 200           ¦ not the status of a redirect
          RedirectMatch ^/p(\\d+)$ https://example.com/$1 ¦ cannot keep this pattern
          RewriteRule ^about$ about.php [L]               ¦ on the same site
          RewriteRule ^api/(.*)$ http://backend/$1 [P,L]  ¦ is no redirect
          rewrite ^/a$ https://$host/b;                   ¦ cannot keep this pattern
          {"redirects":[{"source":"/a","destination":"https://example.com/","has":[{"type":"cookie"}]}]} ¦ condition "has
          """)
  void ruleThatNoLinkEqualsIsRejectedWithItsReason(String rule, String reason) {
    assertThat(links(rule)).singleElement().asString().contains(reason);
  }

  @Test
  void siteWithSeveralNamesIsNoHeader() {
    assertThat(links("example.com, www.example.com {\n  redir /a https://example.com/x\n}\n"))
        .containsExactly("a https://example.com/x");
  }

  @Test
  void wholeConfigurationsKeepTheirLineNumbersAndConditions() {
    String nginx =
        """
        server {
          listen 80;
          location = /a {
            return 301 https://example.com/a;
          }
          location /b {
            if ($http_user_agent ~ Mobile) { return 302 https://example.com/m; }
          }
          location /app { proxy_pass http://localhost:3000; }
          rewrite ^/c$ https://example.com/c;
        }
        """;
    assertThat(read(nginx).rows()).extracting(Row::number).containsExactly(4L, 7L, 9L, 10L);
    assertThat(links(nginx))
        .satisfiesExactly(
            link -> assertThat(link).isEqualTo("a https://example.com/a permanent"),
            link -> assertThat(link).contains("condition", "Mobile"),
            link -> assertThat(link).contains("no redirect"),
            link -> assertThat(link).isEqualTo("c https://example.com/c query"));
    assertThat(
            links(
                """
                RewriteEngine On
                RewriteCond %{HTTP_HOST} ^old
                RewriteRule ^a$ https://example.com/a [R,L]
                RewriteRule ^b$ https://example.com/b [R,L]
                """))
        .satisfiesExactly(
            link -> assertThat(link).contains("condition", "HTTP_HOST"),
            link -> assertThat(link).isEqualTo("b https://example.com/b query"));
  }

  @Test
  void cloudflaresHeaderNamesItsFlags() {
    assertThat(
            links(
                """
                source,target,status,preserve_query_string,include_subdomains,subpath_matching,preserve_path_suffix
                https://cf.example/docs,https://example.com/manual,302,true,false,true,true
                """))
        .containsExactly("docs https://example.com/manual query path");
  }

  @Test
  void sheetOfPathsUnderAHeaderIsStillASheet() {
    assertThat(read("path\turl\n/a\thttps://example.com/\n").inspection().table().format())
        .isEqualTo("CSV with tabs");
    assertThat(read("slug\turl\nmap\thttps://example.com/{path}\n").column(Field.SLUG))
        .containsExactly("map");
  }

  @Test
  void ruleForTheBeginningOfAPathGetsAWarning() {
    for (String rule :
        List.of(
            "location /a { return 301 https://example.com/; }",
            "RedirectMatch ^/a https://example.com/")) {
      assertThat(read(rule).inspection().warnings())
          .singleElement()
          .asString()
          .contains("longer paths");
    }
    assertThat(read("location = /a { return 301 https://example.com/; }").inspection().warnings())
        .isEmpty();
  }

  @Test
  void rejectedRuleStaysRejectedUntilItIsMended() {
    Transfers.Read list = read("/a https://example.com/at 302 Country=at");
    var rejected = new RejectedRows(list.inspection());

    assertThat(links(rejected.header() + rejected.line(list.rows().getFirst(), "Why")))
        .singleElement()
        .asString()
        .contains("once the row is mended");
  }

  @Test
  void everyLineWithAUrlIsARow() {
    List<String> words =
        List.of(
            "location",
            "if",
            "{",
            "}",
            "return",
            "301",
            "/a",
            "~",
            "\"",
            "rewrite",
            "Redirect",
            ";",
            "^(.*)$",
            "$1",
            "x=y",
            "[R]",
            "/*");
    var random = new Random(28);
    for (int round = 0; round < 300; round++) {
      var file = new StringBuilder("/first https://example.com/\n");
      for (int line = 0; line < 5; line++) {
        random
            .ints(random.nextInt(5), 0, words.size())
            .forEach(at -> file.append(words.get(at)).append(' '));
        file.append("https://example.com/x ")
            .append(words.get(random.nextInt(words.size())))
            .append('\n');
      }
      assertThat(links(file.toString())).as("%s", file).hasSize(6);
    }
  }

  /** Each row's link in a few words, or why it is rejected. */
  private static List<String> links(String file) {
    Transfers.Read read = read(file);
    return IntStream.range(0, read.rows().size())
        .mapToObj(
            index -> {
              String fault = read.rows().get(index).fault();
              try {
                return fault != null ? fault : words(read.reading(index).links().getFirst());
              } catch (Problem refusal) {
                return refusal.detail();
              }
            })
        .toList();
  }

  private static String words(NewLink link) {
    RedirectPolicy policy = AppliedEdits.ofNewLink(link.fields()).policy();
    return link.slug()
        + " "
        + policy.targetUrl()
        + (policy.forwardQuery() ? " query" : "")
        + (policy.forwardPath() ? " path" : "")
        + (policy.permanent() ? " permanent" : "");
  }
}
