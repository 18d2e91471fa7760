package shortlink.redirect;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.cache.CacheAsideBean;
import shortlink.domain.Domain;
import shortlink.link.lookup.CachedKey;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.CacheName;
import shortlink.link.model.KeyName;
import shortlink.link.model.LinkName;
import shortlink.url.VisitedPath;

/** Finds the link that a visitor means by a path. */
@Singleton
class LinkFinder {
  private final CacheAsideBean cache;

  @Inject
  LinkFinder(CacheAsideBean cache) {
    this.cache = cache;
  }

  /**
   * Tries the path's own slugs on each domain, and only then their forgiving keys. A deleted link
   * is returned too, because it ends the search, so that its address never leads to a stranger's.
   */
  Visits.@Nullable Found find(List<Domain> searchOrder, String path, long arrived) {
    var search = new Search(searchOrder, path, arrived);
    Visits.Found exact = search.run(false);
    return exact != null ? exact : search.run(true);
  }

  /** Whether the path reaches a link, even a deleted one, without the forgiving key. */
  boolean isAddress(List<Domain> searchOrder, String path, long arrived) {
    return new Search(searchOrder, path, arrived).run(false) != null;
  }

  private final class Search {
    private final List<Domain> domains;
    private final List<VisitedPath.Candidate> candidates;
    private final long arrived;
    private final List<CacheName> passedOver = new ArrayList<>();

    Search(List<Domain> domains, String path, long arrived) {
      this.domains = domains;
      this.candidates = VisitedPath.candidates(path);
      this.arrived = arrived;
    }

    /** A live link wins over a deleted one on the same domain. */
    Visits.@Nullable Found run(boolean forgiving) {
      Visits.Found found = null;
      for (int i = 0; i < domains.size() && found == null; i++) {
        for (VisitedPath.Candidate candidate : candidates) {
          var typed = new LinkName(domains.get(i), candidate.slug());
          LinkName name = forgiving ? meantBy(typed) : typed;
          if (name == null) {
            continue;
          }
          String rest = candidate.rest();
          CachedLink link = cache.find(name, arrived).orElse(null);
          if (link != null && (rest == null || link.policy().forwardPath())) {
            found = new Visits.Found(name, link, rest == null ? "" : rest);
            if (!link.deleted()) {
              passedOver.forEach(cache::keepMissing);
              return found;
            }
          }
          passedOver.add(name);
        }
      }
      return found;
    }

    private @Nullable LinkName meantBy(LinkName typed) {
      KeyName key = KeyName.of(typed);
      CachedKey addresses = cache.find(key, arrived).orElse(null);
      if (addresses == null) {
        passedOver.add(key);
        return null;
      }
      return new LinkName(typed.domain(), addresses.meantBy(typed.slug()));
    }
  }
}
