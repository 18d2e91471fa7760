package shortlink.dashboard.web;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.account.Cookies;
import shortlink.idempotency.Attempt;
import shortlink.idempotency.IdempotentRequests;
import shortlink.idempotency.RequestKey;
import shortlink.platform.json.Json;

/**
 * Makes the current form act once, however often it is sent.
 *
 * <p>A form is known by its address and all that it holds, which includes the page's one-time id
 * and CSRF token. So one that is changed after Back is a new form, and one whose first run replaced
 * the cookie is still the same. Only a form that worked is remembered; a refused one has done
 * nothing, and its repeat is refused in its turn. One that failed is repeated only if none of its
 * work had committed.
 */
@RequestScoped
public class Submission {
  /** The name of the one-time id, in a form's body or in an upload's query. */
  public static final String ID = "once";

  @Inject IdempotentRequests requests;
  @Inject Viewer viewer;
  @Inject Form form;

  private Attempt.@Nullable First claim;

  /** Whether the form is a repeat, in which case the viewer now has the first one's outcome. */
  public boolean repeats(String content) {
    viewer.sentOnceId(form.has(ID) ? form.typed(ID) : viewer.query().get(ID));
    long userId = viewer.signedIn() ? viewer.actor().userId() : IdempotentRequests.PUBLIC;
    switch (requests.begin(userId, key(content))) {
      case Attempt.First first -> claim = first;
      case Attempt.Repeat repeat -> replay(Json.read(repeat.answer(), Outcome.class));
    }
    return claim == null;
  }

  /**
   * As {@link #repeats}, for a form that may not act because its sign-in has ended. The first run
   * may be what ended it, as Change password does, and the browser then has either cookie.
   */
  boolean repeatsWhatEndedItsSignIn(boolean hasOldCookie) {
    Optional<Outcome> first =
        requests
            .answer(key(form.body()))
            .map(text -> Json.read(text, Outcome.class))
            .filter(outcome -> outcome.page() != null)
            .filter(
                outcome ->
                    hasOldCookie
                        || viewer.token().equals(outcome.cookies().get(Cookies.Name.TOKEN)));
    first.ifPresent(this::replay);
    return first.isPresent();
  }

  /** Must follow every request, also one whose browser has gone, as after a double click. */
  void end() {
    Attempt.First first = claim;
    if (first == null) {
      return;
    }
    Optional<Outcome> outcome = viewer.outcome();
    if (outcome.isPresent()) {
      requests.finish(first, Json.text(outcome.get()));
    } else if (viewer.response().getStatus() / 100 == 4) {
      requests.release(first);
    } else {
      requests.abandon(first);
    }
  }

  private void replay(Outcome outcome) {
    form.clear();
    viewer.replay(outcome);
  }

  private RequestKey key(String content) {
    return new RequestKey("form", viewer.path(), viewer.query().toQuery(), content);
  }
}
