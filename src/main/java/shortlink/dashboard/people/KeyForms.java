package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import shortlink.account.ApiKeys;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Viewer;
import shortlink.platform.problem.Problem;

/** The forms that make and revoke API keys, which several pages have. */
@Named
@RequestScoped
public class KeyForms {
  @Inject Viewer viewer;
  @Inject Form form;
  @Inject ApiKeys keys;
  @Inject Clock clock;

  /**
   * The page then shows the secret without a redirect, so that it is in no cookie and no address.
   */
  public void create(@Nullable String team) {
    var wanted =
        new ApiKeys.NewKey(
            form.typed("name"), !form.typed("access").equals("write"), team, expiry(), null);
    viewer.show(keys.create(viewer.actor(), wanted).key());
    form.clear();
  }

  public void revoke() {
    keys.revoke(viewer.actor(), form.number("key"));
    viewer.done("Key revoked.");
  }

  public boolean hasExpired(ApiKeys.Key key) {
    return key.expiresAt() != null && !key.expiresAt().isAfter(clock.instant());
  }

  private @Nullable Instant expiry() {
    String days = form.typed("days");
    if (!days.matches("\\d{0,3}")) {
      throw Problem.invalid("days", "Choose one of these.");
    }
    return days.isEmpty() ? null : clock.instant().plus(Duration.ofDays(Integer.parseInt(days)));
  }
}
