package shortlink.link.write;

import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import shortlink.access.WorkspaceRemoval;
import shortlink.feed.ChangeScope;
import shortlink.feed.Changes;
import shortlink.link.model.CacheName;
import shortlink.link.store.LinkRows;

/** Runs transactions that write links. */
@Singleton
public class LinkWrites {
  private record Done<T>(T result, List<CacheName> outdated) {}

  private final Changes changes;
  private final LinkRows rows;
  private final Consumer<LinkChange> events;

  @Inject
  LinkWrites(Changes changes, LinkRows rows, Event<LinkChange> events) {
    this(changes, rows, (LinkChange change) -> events.fire(change));
  }

  public LinkWrites(Changes changes, LinkRows rows, Consumer<LinkChange> events) {
    this.changes = changes;
    this.rows = rows;
    this.events = events;
  }

  /** One transaction, which is in force on every node when this returns. */
  public <T> T transaction(Function<LinkWriter, T> work) {
    return inForce(scope -> transaction(scope, work));
  }

  /** A {@link #transaction} without a result. */
  public void write(Consumer<LinkWriter> work) {
    transaction(
        writer -> {
          work.accept(writer);
          return true;
        });
  }

  /** For a change of several transactions, which waits only after the last. */
  public <T> T inForce(Function<ChangeScope, T> work) {
    return changes.inForce(work);
  }

  /** One of the scope's transactions. */
  public <T> T transaction(ChangeScope scope, Function<LinkWriter, T> work) {
    Done<T> done =
        scope.transaction(
            sql -> {
              var writer = new LinkWriter(sql, scope, rows, events);
              T result = work.apply(writer);
              return new Done<>(result, writer.finish());
            });
    if (!done.outdated().isEmpty()) {
      events.accept(new LinkChange.Committed(done.outdated()));
    }
    return done.result();
  }

  public void disown(@Observes WorkspaceRemoval removal) {
    LinkTable.disown(removal.sql(), removal.id());
  }
}
