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
import shortlink.link.model.CacheName;
import shortlink.link.model.KeyName;

/** Reads links from PostgreSQL, through the persistence unit and in a JTA transaction. */
@ApplicationScoped
public class LinkLookups {
  @PersistenceContext EntityManager entities;

  /** What a name stands for, if anything, and the feed's end as the same statement saw it. */
  public record Found(Optional<Cached> content, Position position) {}

  private record Query(String name, int domainId) {
    static Query of(CacheName name) {
      return new Query(
          name instanceof KeyName ? KeyEntity.BY_KEYS : LinkEntity.BY_SLUGS, name.domain().id());
    }
  }

  /** By cache key, with one query for each domain and kind among the names. */
  @Transactional
  public Map<String, Found> find(List<CacheName> names) {
    var found = new HashMap<String, Found>();
    names.stream()
        .collect(groupingBy(Query::of))
        .forEach((query, asked) -> run(query, asked, found));
    return found;
  }

  private void run(Query query, List<CacheName> names, Map<String, Found> found) {
    List<Object[]> rows =
        entities
            .createNamedQuery(query.name(), Object[].class)
            .setParameter("domain", query.domainId())
            .setParameter("texts", names.stream().map(CacheName::text).toList())
            .getResultList();
    var position = new Position((Long) rows.getFirst()[0], (Long) rows.getFirst()[1]);
    var byText = new HashMap<String, Cached>();
    for (Object[] row : rows) {
      if (row[2] instanceof LinkEntity link && !(link.deleted && byText.containsKey(link.slug))) {
        byText.put(link.slug, link.toCachedLink());
      } else if (row[2] instanceof KeyEntity key) {
        byText.put(key.text, key.toCachedKey());
      }
    }
    names.forEach(
        name ->
            found.put(
                name.key(), new Found(Optional.ofNullable(byText.get(name.text())), position)));
  }
}
