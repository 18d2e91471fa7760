package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.WriteLimiter;
import shortlink.account.Invitations;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;

/** Where an invitation or a password reset link leads. */
@Named
@RequestScoped
public class JoinPage extends Page {
  @Inject Invitations invitations;
  @Inject SignInWays ways;
  @Inject WriteLimiter limiter;

  private Invitations.@Nullable Invitation invitation;

  @Override
  protected void admit() {
    limiter.admitAnonymousRead(viewer.request());
    invitation = invitations.find(token());
  }

  @Override
  protected void submit(String action) {
    ZoneId zone = Formats.zone(form.typed("zone")).orElse(ZoneId.of("UTC"));
    viewer.keepToken(invitations.accept(token(), form.typed("password"), zone));
    viewer.redirect(
        viewer.url(""),
        Notice.of("Your password is set, and you are signed in as " + invitation().name() + "."));
  }

  @Override
  protected void load() {
    ways.greet();
  }

  public Invitations.Invitation invitation() {
    return Objects.requireNonNull(invitation);
  }

  public String token() {
    return viewer.query().get("token");
  }
}
