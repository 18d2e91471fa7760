package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import shortlink.link.model.FieldValues;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkWrites;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Links as the jobs that request their targets need them. Those jobs act for no user, so they see
 * every link.
 */
@Singleton
public class FetchedLinks {
  private final LinkWrites writes;
  private final LinkRows rows;

  @Inject
  FetchedLinks(LinkWrites writes, LinkRows rows) {
    this.writes = writes;
    this.rows = rows;
  }

  /** Empty if the link is deleted. */
  public Optional<Link> find(Sql sql, long id) {
    return live(rows.withIds(sql, List.of(id)));
  }

  /** As {@link #find}, and the link cannot change until the transaction ends. */
  public Optional<Link> lock(Sql sql, long id) {
    return live(rows.lock(sql, List.of(id)));
  }

  /**
   * Gives a link its page's title, unless someone has typed one or changed the target since it was
   * read. A new version would make the next edit of whoever has just read the link fail with a
   * conflict.
   */
  public void fillTitle(Link fetched, String title) {
    writes.write(
        writer ->
            live(writer.lock(List.of(fetched.id())))
                .filter(
                    now ->
                        now.fields().title() == null
                            && now.policy().targetUrl().equals(fetched.policy().targetUrl()))
                .flatMap(now -> titled(now, title))
                .ifPresent(writer::amend));
  }

  private static Optional<Link> titled(Link link, String title) {
    try {
      LinkFields fields =
          FieldValues.of(link.fields()).set(LinkField.TITLE, title).toFields().checkSize();
      return Optional.of(
          new Link(
              link.id(),
              link.name(),
              link.aliases(),
              link.ownership(),
              fields,
              link.clicks(),
              link.revision(),
              link.banReason(),
              link.health()));
    } catch (Problem noRoomForATitle) {
      return Optional.empty();
    }
  }

  private static Optional<Link> live(List<Link> found) {
    return found.stream().filter(link -> !link.isDeleted()).findFirst();
  }
}
