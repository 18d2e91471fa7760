package shortlink.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.Base64;
import shortlink.account.Cookies;
import shortlink.idempotency.Attempt;
import shortlink.idempotency.IdempotentRequests;
import shortlink.idempotency.RequestKey;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Secrets;

/**
 * Carries what was typed to the next page. Past a sign-in that has ended, it travels in the sign-in
 * form, so nothing is stored for a stranger, and is then kept, sealed, for the page that follows.
 * That page only shows it: the user sends it again.
 */
@RequestScoped
public class Drafts {
  /** In base64 this still fits into the sign-in form. */
  public static final int MAX_BYTES = 40 * 1024;

  private static final String FIELD = "draft";

  /** Begins a draft that needs no explanation. Base64 has no colon. */
  private static final String UNSAVED = "unsaved:";

  @Inject IdempotentRequests requests;
  @Inject Viewer viewer;
  @Inject Form form;

  /** Turns the form that was sent into a field of the sign-in form. */
  void setAside() {
    byte[] typed = form.bodyWithoutPasswords().getBytes(UTF_8);
    form.show(
        new UrlEncoded().with(FIELD, Base64.getUrlEncoder().encodeToString(typed)),
        new Problem(
            403,
            "signed-out",
            "Your sign-in has ended, so nothing was done. Sign in to go on with what you typed."));
  }

  /** Keeps the sign-in form's draft, if it has one, for the user who has just signed in. */
  public void keep(long userId) {
    if (!form.typed(FIELD).isEmpty()) {
      store(userId, form.typed(FIELD));
    }
  }

  /** Passes the sign-in form's draft, if it has one, on to the form that asks for the code. */
  public void passOn() {
    if (!form.typed(FIELD).isEmpty()) {
      store(
          IdempotentRequests.PUBLIC,
          UNSAVED + new UrlEncoded().with(FIELD, form.typed(FIELD)).toQuery().substring(1));
    }
  }

  /** Keeps what was typed beside a button that saves something else, such as a logo. */
  public void keepUnsaved(String formBody) {
    store(viewer.actor().userId(), UNSAVED + formBody);
  }

  public void keepUnsaved() {
    keepUnsaved(form.bodyWithoutPasswords());
  }

  private void store(long userId, String draft) {
    String id = Secrets.base62(16);
    if (requests.begin(userId, key(id)) instanceof Attempt.First first) {
      requests.finish(first, draft);
      viewer.setCookie(Cookies.Name.DRAFT, id);
    }
  }

  /** Puts the draft that was kept for this page, if any, back into its form. */
  void resume() {
    viewer
        .takeCookie(Cookies.Name.DRAFT)
        .flatMap(id -> requests.answer(key(id)))
        .ifPresent(this::show);
  }

  private void show(String draft) {
    if (draft.startsWith(UNSAVED)) {
      form.show(UrlEncoded.parse(draft.substring(UNSAVED.length())), null);
    } else {
      form.show(
          decode(draft),
          new Problem(
              409,
              "not-sent",
              "Nothing has been done yet, because your sign-in had ended. Check the form and send it again."));
    }
  }

  private static UrlEncoded decode(String draft) {
    try {
      return UrlEncoded.parse(new String(Base64.getUrlDecoder().decode(draft), UTF_8));
    } catch (IllegalArgumentException notOurs) {
      return new UrlEncoded();
    }
  }

  private RequestKey key(String id) {
    return new RequestKey(FIELD, viewer.token(), id);
  }
}
