package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import shortlink.link.model.LinkName;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Sql;

/** Turns the numbers that clicks are counted by back into addresses. */
@Singleton
public class AddressBook {
  private final LinkRows rows;

  @Inject
  AddressBook(LinkRows rows) {
    this.rows = rows;
  }

  /** Every address that the link has had, by its number. Does not check permissions. */
  public Map<Integer, LinkName> of(Sql sql, long linkId) {
    return rows.addresses(sql, linkId);
  }
}
