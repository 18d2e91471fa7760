package shortlink.link.lookup;

import static java.util.stream.Collectors.groupingBy;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shortlink.feed.Position;
import shortlink.link.model.LinkName;

/** Reads links from PostgreSQL, through the persistence unit and in a JTA transaction. */
@ApplicationScoped
public class LinkLookups {
  @PersistenceContext EntityManager entities;

  /** A link or that there is none, and the feed's end as the same statement saw it. */
  public record Found(Optional<CachedLink> link, Position position) {}

  /** With one query for each domain among the names. */
  @Transactional
  public Map<LinkName, Found> find(List<LinkName> names) {
    var found = new HashMap<LinkName, Found>();

    for (List<LinkName> onOneDomain :
        names.stream().collect(groupingBy(name -> name.domain().id())).values()) {
      List<Object[]> rows =
          entities
              .createNamedQuery(LinkEntity.BY_SLUGS, Object[].class)
              .setParameter("domain", onOneDomain.getFirst().domain().id())
              .setParameter("slugs", onOneDomain.stream().map(name -> name.slug().text()).toList())
              .getResultList();
      var position = new Position((Long) rows.getFirst()[0], (Long) rows.getFirst()[1]);
      var bySlug = new HashMap<String, CachedLink>();
      for (Object[] row : rows) {
        if (row[2] instanceof LinkEntity link && !(link.deleted && bySlug.containsKey(link.slug))) {
          bySlug.put(link.slug, link.toCachedLink());
        }
      }
      onOneDomain.forEach(
          name ->
              found.put(
                  name, new Found(Optional.ofNullable(bySlug.get(name.slug().text())), position)));
    }
    return found;
  }
}
