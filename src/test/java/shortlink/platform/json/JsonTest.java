package shortlink.platform.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.link.model.LinkFields;
import shortlink.link.model.Rule;
import shortlink.link.model.SplitTarget;
import shortlink.testing.Samples;
import shortlink.url.TargetUrl;

class JsonTest {
  private static final TargetUrl TARGET = new TargetUrl("https://example.com/");

  @Test
  void nestedFieldsAreOneFlatObjectAndComeBackEqual() {
    LinkFields fields =
        Samples.fields(
            TARGET,
            "title",
            "\"Größe\"",
            "maxClicks",
            5L,
            "expiresAt",
            Instant.parse("9999-12-31T23:59:59.000001Z"),
            "tags",
            List.of("a"),
            "rules",
            List.of(new Rule("ios", null, null, TARGET)),
            "split",
            List.of(new SplitTarget(TARGET, 3)));
    String json = Json.text(Records.values(fields));
    assertThat(json)
        .contains(
            "\"maxClicks\":5",
            "\"startsAt\":null",
            "\"rules\":[{\"device\":\"ios\",\"targetUrl\":\"https://example.com/\"}]");
    assertThat(LinkFields.stored(json)).isEqualTo(fields);
  }

  @Test
  void storedLinkOfALaterReleaseLosesOnlyTheRuleThatIsNotUnderstood() {
    String row =
        """
        {"target_url": "https://example.com/", "enabled": true, "novel": 1, "starts_at": "2030-01-01T00:00:00+00:00",
         "rules": [{"city": "Graz", "targetUrl": "https://example.com/graz"}, {"country": "AT", "targetUrl": "https://example.com/"}],
         "split": [{"targetUrl": "https://example.com/", "weight": 1, "label": "A"}]}
        """;
    assertThat(LinkFields.stored(row))
        .isEqualTo(
            Samples.fields(
                TARGET,
                "startsAt",
                Instant.parse("2030-01-01T00:00:00Z"),
                "rules",
                List.of(new Rule(null, null, "AT", TARGET)),
                "split",
                List.of(new SplitTarget(TARGET, 1))));
  }
}
