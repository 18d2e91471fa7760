package shortlink.redirect;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import shortlink.abuse.BlockedHosts;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.text.Host;
import shortlink.url.TargetUrl;

/** Whether a link leads to a host that has been blocked since it was made. */
@Singleton
class BlockedTargets {
  private static final long MAX_BYTES = 8L << 20;

  private final BlockedHosts blocked;

  /** Parsing a host costs more than the rest of a redirect. */
  private final LoadingCache<TargetUrl, Optional<Host>> hosts =
      Caffeine.newBuilder()
          .maximumWeight(MAX_BYTES)
          .<TargetUrl, Optional<Host>>weigher((target, host) -> 250 + target.text().length())
          .executor(Runnable::run)
          .build(TargetUrl::host);

  @Inject
  BlockedTargets(BlockedHosts blocked) {
    this.blocked = blocked;
  }

  boolean anyOf(RedirectPolicy link) {
    return !blocked.isEmpty() && link.targets().anyMatch(this::contains);
  }

  boolean contains(TargetUrl target) {
    return hosts.get(target).filter(blocked::blocks).isPresent();
  }
}
