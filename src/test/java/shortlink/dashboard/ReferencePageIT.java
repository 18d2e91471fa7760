package shortlink.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

class ReferencePageIT extends ServiceTest {
  @Test
  void aCallShowsItsExampleAndTheFieldsOfEverySchemaThatItsBodyIsMadeOf() {
    try (Browser browser = new Browser().signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(admin.address() + "/admin/reference");
      browser.page.locator("main summary").first().click();

      assertThat(browser.page.locator("details[open] pre").first().textContent())
          .isEqualTo("{\"targetUrl\":\"https://example.com/menu\",\"slug\":\"menu\"}");
      assertThat(
              browser
                  .page
                  .locator("details[open] table:has(caption:text-is('Body')) code")
                  .allTextContents())
          .contains("slug", "password", "rules[].device")
          .doesNotContain("clicks")
          .doesNotHaveDuplicates();
      assertThat(browser.accessibilityFindings()).isEmpty();
      assertThat(browser.errors).isEmpty();
    }
  }
}
