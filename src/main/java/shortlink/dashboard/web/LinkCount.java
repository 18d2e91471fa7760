package shortlink.dashboard.web;

import java.util.Map;
import java.util.function.ToIntFunction;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.domain.Domains;
import shortlink.link.model.LinkState;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;

/** How many links an action would change, for its confirmation. */
public record LinkCount(long live, int deleted) {
  /**
   * The live and the deleted links that those filters find, among those that the actor may edit.
   */
  public static LinkCount of(
      LinkSearch search, Actor actor, Domains domains, Map<String, String> filters) {
    ToIntFunction<String> inState =
        state ->
            (int)
                search.count(
                    actor,
                    TeamRole.EDITOR,
                    LinkFilter.parse(
                        name -> name.equals("state") ? state : filters.get(name), domains),
                    LinkSearch.MAX_COUNT);
    return new LinkCount(inState.applyAsInt(""), inState.applyAsInt(LinkState.DELETED.toString()));
  }

  public static LinkCount of(
      LinkSearch search, Actor actor, Domains domains, String filter, String value) {
    return of(search, actor, domains, Map.of(filter, value));
  }

  /** The count to report afterwards. A change counts only the live links that it changed. */
  public LinkCount after(long changed) {
    return new LinkCount(changed, deleted);
  }

  @Override
  public String toString() {
    if (deleted == 0) {
      return words(live, "link");
    }
    return (live == 0 ? "" : words(live, "link") + " and ") + words(deleted, "deleted link");
  }

  private static String words(long count, String noun) {
    return count != LinkSearch.MAX_COUNT
        ? Formats.count(count, noun)
        : "more than " + Formats.count(count - 1, noun);
  }
}
