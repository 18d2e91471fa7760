package shortlink.watch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import shortlink.testing.LocalSite;
import shortlink.testing.ServiceTest;

class FetchingOffIT extends ServiceTest {
  @Test
  void nothingIsRequestedUnlessTheSettingAllowsIt() {
    try (var site = new LocalSite()) {
      String body = "{\"watch\":true,\"targetUrl\":\"" + site.url("/") + "\"}";
      String slug = admin.create(body);

      admin.api("POST", "/links/" + slug + "/check", "").expectProblem(400, "fetching-off");
      admin.api("POST", "/links?fetchTitle=true", body).expectProblem(400, "fetching-off");
      assertThat(site.requests).isEmpty();
    }
  }
}
