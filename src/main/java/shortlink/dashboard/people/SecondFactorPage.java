package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.WriteLimiter;
import shortlink.account.SecondFactors;
import shortlink.account.Totp;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.qr.QrOutline;

/**
 * The viewer's second factor: enrolling, moving to another app, new recovery codes, and turning it
 * off.
 */
@Named
@RequestScoped
public class SecondFactorPage extends Page {
  @Inject SecondFactors factors;
  @Inject Users users;
  @Inject WriteLimiter limiter;
  @Inject Settings settings;

  private boolean on;
  private long codesLeft;
  private @Nullable Totp offered;
  private @Nullable QrOutline qr;

  @Override
  protected void admit() {
    User user = users.self(viewer.actor());
    if (!user.methods().hasPassword()) {
      throw Problem.notFound(
          "You have no password here, so a second factor is up to your organisation’s sign-in.");
    }
    on = user.methods().secondFactor();
  }

  @Override
  protected void submit(String action) {
    limiter.admitPasswordChange(viewer.actor().userId());
    String password = form.typed("current");
    String code = form.typed("code");
    switch (action) {
      case "enrol" -> {
        if (!enrolling()) {
          throw new Problem(
              409, "stale-form", "You have a second factor already, so nothing was done.");
        }
        show(factors.enrol(viewer.signIn(), password, code, form.typed("newCode")));
      }
      case "renew-recovery-codes" ->
          show(factors.renewRecoveryCodes(viewer.signIn(), password, code));
      case "turn-off" -> {
        factors.turnOff(viewer.signIn(), password, code);
        viewer.redirect(viewer.url("account"), Notice.of("Your second factor is off."));
      }
      default -> throw unknown();
    }
  }

  @Override
  protected void load() {
    form.replace("code", "");
    form.replace("newCode", "");
    if (!viewer.made().isEmpty()) {
      return;
    }
    codesLeft = factors.recoveryCodesLeft(viewer.actor());
    if (enrolling()) {
      offered = factors.offer(viewer.signIn());
      qr = QrOutline.of(offered.uri(viewer.actor().name() + "@" + settings.baseUrl.host().name()));
    }
  }

  public boolean on() {
    return on;
  }

  public boolean enrolling() {
    return !on || viewer.query().has("move");
  }

  public boolean required() {
    return factors.isRequiredOf(viewer.actor());
  }

  public String codesLeft() {
    return Formats.count(codesLeft, "recovery code");
  }

  public Totp offered() {
    return Objects.requireNonNull(offered);
  }

  public QrOutline qr() {
    return Objects.requireNonNull(qr);
  }

  private void show(List<String> recoveryCodes) {
    viewer.show(String.join("\n", recoveryCodes));
  }
}
