package shortlink.edge;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import shortlink.testing.Slow;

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
  class BehindNginx extends BehindProxyCases {
    BehindNginx() {
      super(site -> site.nginx);
    }
  }

  @Slow
  @Nested
  class BehindCaddy extends BehindProxyCases {
    BehindCaddy() {
      super(Site::caddy);
    }
  }

  @Slow
  @Nested
  class FailingNode extends FailingNodeCases {}

  @Slow
  @Nested
  class Certificates extends CertificateCases {}

  @Nested
  class RateLimits extends LimitsCases {}

  @Nested
  class Captchas extends CaptchaCases {}

  @Nested
  class AssetCdn extends CdnCases {}

  @Nested
  class WholeSiteCdn extends WholeSiteCdnCases {}
}
