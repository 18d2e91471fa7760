package shortlink.link.bulk;

import java.util.function.BiFunction;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.search.Criterion;
import shortlink.link.search.LinkFilter;

/** What a user wants done to each of many links. */
public final class BulkAction {
  public static final BulkAction DELETE = new BulkAction("delete", new LinkEdit(), Batch::deleted);
  public static final BulkAction RESTORE =
      new BulkAction("restore", new LinkEdit(), Batch::restored);

  final String kind;
  final LinkEdit edit;
  private final BiFunction<Batch, Link, Link> next;

  private BulkAction(String kind, LinkEdit edit, BiFunction<Batch, Link, Link> next) {
    this.kind = kind;
    this.edit = edit;
    this.next = next;
  }

  /** It leaves deleted links alone. */
  public static BulkAction edit(LinkEdit edit) {
    return new BulkAction(
        "edit", edit, (batch, link) -> link.isDeleted() ? link : batch.edited(link, edit));
  }

  public boolean moves() {
    return edit.move().isPresent();
  }

  /** Such an action picks its links by itself. */
  public boolean onlyMoves() {
    return moves() && edit.fieldNames().size() == 1;
  }

  /** Leaves out the links that a move is known to leave alone. */
  LinkFilter narrow(LinkFilter filter) {
    return onlyMoves()
        ? filter.and("from", Criterion.inAUrl(edit.move().orElseThrow().from()))
        : filter;
  }

  void apply(Batch batch) {
    batch.change(batch.lock(), link -> next.apply(batch, link));
  }
}
