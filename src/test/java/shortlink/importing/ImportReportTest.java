package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.link.Creation;
import shortlink.link.model.LinkName;
import shortlink.platform.problem.Problem;
import shortlink.testing.Samples;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

class ImportReportTest {
  private final Problem refusal = Problem.invalid("slug", "Not this one.");

  @Test
  void clicksAreSaidToGoToTheCustomAddressOnceItIsCreated() {
    assertThat(report(created("abc"), created("sale"))).contains("The clicks go to sale");
  }

  @Test
  void clicksOfARejectedCustomAddressAreSaidToBeLeftOut() {
    assertThat(report(created("abc"), new Creation.Taken(refusal, null)))
        .contains("1204 clicks were not imported")
        .doesNotContain("clicks go to", "each becomes");
  }

  @Test
  void customAddressThatIsThereAlreadyIsSaidToGetNoClicks() {
    assertThat(report(created("abc"), new Creation.Unchanged(name("sale"))))
        .contains("no clicks are added")
        .doesNotContain("clicks go to");
  }

  @Test
  void linkIsReportedThoughItsRowsFirstAddressWasRefused() {
    assertThat(report(new Creation.Refused(refusal), created("sale")))
        .contains("2,rejected,", "2,created,https://sho.example/sale");
  }

  private static String report(Creation own, Creation custom) {
    Transfers.Read read =
        Transfers.read("Link,Custom Link,Long URL,Engagements\nbit.ly/abc,bit.ly/sale,u,1204");
    var report = new ImportReport(read.inspection(), Transfers.placement(), false);
    report.add(read.rows().getFirst(), read.first(), List.of(own, custom));
    return report.takePart().lines();
  }

  private static Creation created(String slug) {
    var target = new TargetUrl("https://example.com/");
    return new Creation.Created(
        Samples.link(name(slug), null, Samples.to(target).toFields(), 0, Instant.EPOCH));
  }

  private static LinkName name(String slug) {
    return new LinkName(Transfers.placement().otherwise(), new Slug(slug));
  }
}
