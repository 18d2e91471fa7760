package shortlink.testing;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One visitor in the machine's headless Chromium, with cookies and a cache of their own. */
public final class Browser implements AutoCloseable {
  /**
   * The first is Chromium without its own user interface, which has less to start for each page.
   */
  private static final List<String> PROGRAMS =
      List.of("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

  private static com.microsoft.playwright.@Nullable Browser chromium;

  public final Page page;

  /** Console errors, CSP violations among them, and uncaught exceptions. */
  public final List<String> errors = new CopyOnWriteArrayList<>();

  /** Every address that a page asked for. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  private final BrowserContext context;

  public Browser() {
    this(options -> {});
  }

  public Browser(Consumer<NewContextOptions> settings) {
    // Chromium's own user agent says "Headless", which counts as a bot.
    var options =
        new NewContextOptions()
            .setUserAgent(Client.BROWSER)
            .setViewportSize(1280, 860)
            .setTimezoneId("UTC");
    settings.accept(options);
    context = chromium().newContext(options);
    page = context.newPage();
    var documents = new HashSet<String>();
    page.onRequest(
        request -> {
          requests.add(request.url());
          if (request.isNavigationRequest()) {
            documents.add(request.url());
          }
        });
    page.onPageError(errors::add);
    page.onConsoleMessage(
        message -> {
          // Chromium also logs the status of a page that rightly refuses a form.
          boolean ownStatus =
              message.text().startsWith("Failed to load resource")
                  && documents.contains(message.location().replaceFirst(":\\d+:\\d+$", ""));
          if (message.type().equals("error") && !ownStatus) {
            errors.add(message.text() + " at " + message.location());
          }
        });
  }

  /** {@code address} is a node's, with its context path. */
  public Browser signIn(String address, String name, String password) {
    page.navigate(address + "/admin/sign-in");
    field("User name").fill(name);
    field("Password").fill(password);
    press("Sign in");
    page.waitForURL(address + "/admin/");
    return this;
  }

  public Locator field(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  /** Clicks the first visible button of that name, and waits for the page that it leads to. */
  public void press(String button) {
    click(AriaRole.BUTTON, button);
  }

  public void follow(String link) {
    click(AriaRole.LINK, link);
  }

  /** What axe finds serious or critical on the current page. */
  public List<String> accessibilityFindings() {
    // The other mode opens a second page for each run, to join frames that our pages do not have.
    return new AxeBuilder(page)
        .setLegacyMode(true).analyze().getViolations().stream()
            .filter(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
            .map(
                rule ->
                    rule.getId()
                        + " on "
                        + page.url()
                        + ": "
                        + rule.getNodes().getFirst().getHtml())
            .toList();
  }

  @Override
  public void close() {
    context.close();
  }

  private void click(AriaRole role, String name) {
    var named = new Page.GetByRoleOptions().setName(name).setExact(true);
    Locator visible = page.getByRole(role, named).first();
    if (visible.count() == 0) {
      unfoldAround(page.getByRole(role, named.setIncludeHidden(true)).first());
    }
    visible.click();
    page.waitForLoadState();
  }

  /** Opens the menu or the section that hides the control, as a user would. */
  public Locator unfoldAround(Locator control) {
    control.locator("xpath=ancestor::details[not(@open)]/summary").all().forEach(Locator::click);
    return control;
  }

  private static synchronized com.microsoft.playwright.Browser chromium() {
    if (chromium == null) {
      Playwright playwright =
          Playwright.create(
              new Playwright.CreateOptions()
                  .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
      Fixtures.atExit(playwright);
      chromium =
          playwright
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setExecutablePath(program())
                      .setArgs(List.of("--no-proxy-server")));
    }
    return chromium;
  }

  private static Path program() {
    return PROGRAMS.stream()
        .flatMap(
            name ->
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                    .map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Install Chromium, or run ./shortlink test."));
  }

  /**
   * Goes from the list's short form to the whole one, and opens each of the link form's sections.
   */
  public void unfoldOptions() {
    if (page.locator(".create").count() > 0) {
      press("More options");
      page.waitForURL(Pattern.compile("/admin/new"));
    }
    for (Locator summary : page.locator("form .section > summary").all()) {
      if (summary.locator("..").getAttribute("open") == null) {
        summary.click();
      }
    }
  }
}
