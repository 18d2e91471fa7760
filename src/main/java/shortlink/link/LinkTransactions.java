package shortlink.link;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import shortlink.link.model.LinkName;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/** Transactions that announce which links they touched. */
@Singleton
class LinkTransactions {
  private final Database database;
  private final Consumer<LinkChange> events;

  @Inject
  LinkTransactions(Database database, Event<LinkChange> events) {
    this(database, (LinkChange change) -> events.fire(change));
  }

  LinkTransactions(Database database, Consumer<LinkChange> events) {
    this.database = database;
    this.events = events;
  }

  /** The work adds the name of each link that it touches to the list it is given. */
  <T> T run(BiFunction<Sql, List<LinkName>, T> work) {
    return run(false, work);
  }

  /** As {@link #run}, for work that only makes links. */
  <T> T create(BiFunction<Sql, List<LinkName>, T> work) {
    return run(true, work);
  }

  private <T> T run(boolean created, BiFunction<Sql, List<LinkName>, T> work) {
    var touched = new ArrayList<LinkName>();
    T result =
        database.transaction(
            sql -> {
              T done = work.apply(sql, touched);
              if (!touched.isEmpty()) {
                events.accept(new LinkChange.Committing(touched, created, sql));
              }
              return done;
            });
    if (!touched.isEmpty()) {
      events.accept(new LinkChange.Committed(touched));
    }
    return result;
  }

  void announce(LinkChange change) {
    events.accept(change);
  }

  void beforeAnswering() {
    events.accept(new LinkChange.Answering());
  }
}
