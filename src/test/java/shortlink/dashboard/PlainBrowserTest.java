package shortlink.dashboard;

import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Page;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

/** A test in which a new member has signed in to the dashboard, in Chromium with JavaScript off. */
abstract class PlainBrowserTest extends ServiceTest {
  final String name = unique("member");
  final Client member = admin.withKey(stores.addMember(name));
  final Browser browser = new Browser(options -> options.setJavaScriptEnabled(false));
  final Page page = browser.page;

  @BeforeEach
  void signIn() {
    browser.signIn(admin.address(), name, Stores.ADMIN_PASSWORD);
  }

  @AfterEach
  void close() {
    browser.close();
  }

  void open(String path) {
    page.navigate(admin.address() + "/admin/" + path);
  }
}
