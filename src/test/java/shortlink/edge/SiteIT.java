package shortlink.edge;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;

/**
 * The tests of the {@link Site}. They are one class so that one fork runs them, and starts its
 * nodes once.
 */
class SiteIT {
  @AfterAll
  static void stop() {
    Site.stop();
  }

  @Nested
  class BehindNginx extends BehindNginxCases {}

  @Nested
  class RateLimits extends LimitsCases {}

  @Nested
  class Captchas extends CaptchaCases {}

  @Nested
  class AssetCdn extends CdnCases {}

  @Nested
  class WholeSiteCdn extends WholeSiteCdnCases {}
}
