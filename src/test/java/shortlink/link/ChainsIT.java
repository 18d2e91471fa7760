package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import shortlink.access.Actor;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkName;
import shortlink.testing.Samples;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/** Links that lead to the service's own links. */
class ChainsIT {
  private static final LinkServices STORE = new LinkServices();

  private final Actor ann = STORE.newMember();
  private final String base = unique("c");

  @AfterAll
  static void close() {
    STORE.close();
  }

  @Test
  void chainMayHaveFiveSteps() {
    STORE.create(ann, base + 0, LinkServices.fields());
    for (int i = 1; i <= Chains.MAX_STEPS; i++) {
      STORE.create(ann, base + i, to(String.valueOf(i - 1)));
    }
    assertThatThrownBy(() -> STORE.create(ann, base + 6, to("5")))
        .hasMessageContaining("more than 5");
    STORE.create(ann, base + 6, LinkServices.fields());
    assertThatThrownBy(() -> edit("6", to("5"))).hasMessageContaining("more than 5");
  }

  @Test
  void loopIsRefusedHoweverItsLastStepIsWritten() {
    assertThatThrownBy(() -> STORE.create(ann, base, to(""))).hasMessageContaining("loop");
    STORE.create(ann, base + "a", to("B)."));
    assertThatThrownBy(() -> STORE.create(ann, base + "b", to("a?x=1")))
        .hasMessageContaining("loop");
    STORE.create(ann, base + "b", LinkServices.fields());
    assertThatThrownBy(
            () -> edit("b", new LinkEdit().set(LinkField.GONE_URL, new TargetUrl(url("a")))))
        .hasMessageContaining("loop");
    assertThatThrownBy(
            () ->
                edit(
                    "b",
                    new LinkEdit()
                        .set(
                            LinkField.RULES,
                            List.of(Samples.rule("ios", null, null, new TargetUrl(url("a")))))))
        .hasMessageContaining("loop");
  }

  @Test
  void loopThroughAMistypedAddressIsRefused() {
    assertThatThrownBy(() -> STORE.create(ann, base + "menu", to("me-nu")))
        .hasMessageContaining("loop");
    STORE.create(ann, base + "map", to("pl-an"));
    assertThatThrownBy(() -> STORE.create(ann, base + "plan", to("m-ap")))
        .hasMessageContaining("loop");
  }

  @Test
  void loopThroughAForwardedPathIsRefused() {
    STORE.create(ann, base + "a", to("b").set(LinkField.FORWARD_PATH, true));
    assertThatThrownBy(() -> STORE.create(ann, base + "b/x", to("a/x")))
        .hasMessageContaining("loop");
  }

  @Test
  void deleteIsNeverRefusedForWhereItsVisitorsGoNext() {
    STORE.create(ann, base + "c/end", LinkServices.fields());
    STORE.create(ann, base + "c", to("c/end").set(LinkField.FORWARD_PATH, true));
    STORE.links.delete(ann, name("c/end"), null);
    assertThat(STORE.find(ann, "state", "deleted")).containsExactly(base + "c/end");
  }

  @Test
  void restoreThatWouldCloseALoopIsRefused() {
    STORE.create(ann, base + "a", to("b"));
    STORE.links.delete(ann, name("a"), null);
    STORE.create(ann, base + "b", to("a"));
    assertThatThrownBy(() -> STORE.links.restore(ann, name("a"), 1, null))
        .hasMessageContaining("loop");
  }

  @Test
  void batchLosesOnlyTheLinkThatClosesItsLoop() {
    List<Creation> results =
        STORE.links.createAll(
            ann,
            Stream.of("ab", "ba", "ca")
                .map(
                    pair ->
                        new NewLink(
                            STORE.domains.defaultDomain(),
                            new Slug(base + pair.charAt(0)),
                            to(pair.substring(1))))
                .toList());
    assertThat(results).map(Creation.Created.class::isInstance).containsExactly(true, false, true);
  }

  private void edit(String slug, LinkEdit edit) {
    STORE.links.update(ann, name(slug), edit, null);
  }

  private LinkName name(String slug) {
    return new LinkName(STORE.domains.defaultDomain(), new Slug(base + slug));
  }

  private LinkEdit to(String slug) {
    return new LinkEdit().targetUrl(url(slug));
  }

  private String url(String slug) {
    return LinkServices.BASE_URL + "/" + base + slug;
  }
}
