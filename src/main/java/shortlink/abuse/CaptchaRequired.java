package shortlink.abuse;

import shortlink.platform.problem.Problem;

/** The request needs a solved captcha, and came with none that is valid and unused. */
public final class CaptchaRequired extends Problem {
  private final Challenges.Challenge challenge;

  CaptchaRequired(Challenges.Challenge challenge) {
    super(
        403,
        "captcha-required",
        "After so many attempts, each one needs a solved captcha. Send it again with the solution.");
    this.challenge = challenge;
  }

  @Override
  public Object challenge() {
    return challenge;
  }
}
