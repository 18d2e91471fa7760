package shortlink.platform.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.SplitTarget;
import shortlink.testing.Samples;
import shortlink.url.TargetUrl;

class JsonTest {
  private static final TargetUrl TARGET = new TargetUrl("https://example.com/");

  @Test
  void nestedFieldsAreOneFlatObjectAndComeBackEqual() {
    LinkFields fields =
        Samples.to(TARGET)
            .set(LinkField.TITLE, "\"Größe\"")
            .set(LinkField.MAX_CLICKS, 5L)
            .set(LinkField.EXPIRES_AT, Instant.parse("9999-12-31T23:59:59.000001Z"))
            .set(LinkField.TAGS, List.of("a"))
            .set(LinkField.RULES, List.of(Samples.rule("ios", null, null, TARGET)))
            .set(LinkField.SPLIT, List.of(new SplitTarget(TARGET, 3)))
            .toFields();
    String json = Json.text(Records.values(fields));
    assertThat(json)
        .contains(
            "\"maxClicks\":5",
            "\"startsAt\":null",
            "\"rules\":[{\"device\":\"ios\",\"targetUrl\":\"https://example.com/\"}]");
    assertThat(LinkFields.stored(json)).isEqualTo(fields);
  }
}
