package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.domain.Domain;
import shortlink.export.LinkExport;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Field;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.SplitTarget;
import shortlink.platform.json.Json;
import shortlink.platform.text.BaseUrl;
import shortlink.platform.text.Host;
import shortlink.testing.Samples;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

class LargestLinkTest {
  private static final String START = "https://example.com/";

  @Test
  void rulesAndSplitShareFortyKilobytes() {
    fields("a", 409, List.of()).checkSize();
    assertThatThrownBy(() -> fields("a", 410, List.of()).checkSize()).hasMessageContaining("40 KB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "\"", "\\", ";="})
  void largestAllowedLinkIsReadBackFromItsExport(String filler) {
    List<String> tags = IntStream.range(10, 60).mapToObj(i -> i + "😀".repeat(58)).toList();
    LinkFields largest =
        IntStream.iterate(410, length -> length >= START.length(), length -> length - 1)
            .mapToObj(length -> fields(filler, length, tags))
            .filter(fields -> catchThrowable(fields::checkSize) == null)
            .findFirst()
            .orElseThrow();
    Host host = Host.parse(("a".repeat(60) + ".").repeat(4) + "example").orElseThrow();
    var name =
        new LinkName(
            new Domain(1, new BaseUrl("https", host, -1, ""), Domain.Settings.NONE),
            new Slug("😀".repeat(100)));
    Instant now = Instant.parse("2030-01-01T00:00:00.123456Z");

    var link = Samples.link(name, new Link.Owner(1, "😀".repeat(60)), largest, Long.MAX_VALUE, now);

    Transfers.Read read =
        Transfers.read(
            Spreadsheet.line(LinkExport.SPREADSHEET_HEADER.toArray())
                + LinkExport.line(link, now, true));

    RedirectPolicy policy = largest.policy();
    assertThat(read.column(Field.TARGET)).containsExactly(policy.targetUrl().text());
    assertThat(read.column(Field.RULES)).containsExactly(Json.text(policy.rules()));
    assertThat(read.column(Field.SPLIT)).containsExactly(Json.text(policy.split()));
  }

  /** With 50 rules and a split of 50, whose targets all have that length. */
  private static LinkFields fields(String filler, int length, List<String> tags) {
    TargetUrl branch = target(filler, length);
    return Samples.to(target(filler, 8_000))
        .set(LinkField.TITLE, "😀".repeat(500))
        .set(LinkField.NOTE, tags.isEmpty() ? null : "😀".repeat(2_000))
        .set(LinkField.TAGS, tags)
        .set(
            LinkField.RULES,
            Collections.nCopies(50, Samples.rule("android", "de-AT", "AT", branch)))
        .set(
            LinkField.SPLIT,
            Collections.nCopies(50, new SplitTarget(branch, SplitTarget.MAX_WEIGHT)))
        .toFields();
  }

  private static TargetUrl target(String filler, int length) {
    return new TargetUrl((START + filler.repeat(length)).substring(0, length));
  }
}
