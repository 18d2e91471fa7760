package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.WriteLimiter;
import shortlink.account.Invitations;
import shortlink.account.SignIns;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;

/** Where an invitation or a password reset link leads. */
@Named
@RequestScoped
public class JoinPage extends Page {
  @Inject Invitations invitations;
  @Inject SignIns signIns;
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
    viewer.keepToken(invitations.accept(token(), form.typed("password"), ways.browser()));
    viewer.redirect(
        viewer.url(""),
        Notice.of(
            signIns.awaitsCode(viewer.token())
                ? "Your password is set."
                : "Your password is set, and you are signed in as " + invitation().name() + "."));
  }

  @Override
  protected void load() {
    ways.ensureCookie();
  }

  public Invitations.Invitation invitation() {
    return Objects.requireNonNull(invitation);
  }

  public String token() {
    return viewer.query().get("token");
  }
}
