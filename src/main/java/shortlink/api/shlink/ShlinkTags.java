package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shortlink.link.bulk.TagEdits;
import shortlink.link.model.TagNames;
import shortlink.link.search.ClickSums;
import shortlink.link.search.ClickSums.Order;
import shortlink.link.search.Scope;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;

/** The tags on the links that the caller sees. */
@Singleton
class ShlinkTags {
  private static final Map<String, Order> ORDERS =
      Map.of(
          "tag",
          Order.NAME,
          "shortUrlsCount",
          Order.LINKS,
          "visits",
          Order.ALL_CLICKS,
          "nonBotVisits",
          Order.PEOPLES_CLICKS);

  private final TagEdits tags;
  private final ClickSums totals;

  @Inject
  ShlinkTags(TagEdits tags, ClickSums totals) {
    this.tags = tags;
    this.totals = totals;
  }

  void list(Call call) throws IOException {
    Paging<Order> paging = Paging.of(call, Paging.EVERYTHING, Map.of("tag", Order.NAME), "tag");
    ClickSums.Found<String> found = totals.tags(call.actor(), sought(call), paging.page());
    answer(call, paging, found.items(), found.total());
  }

  void stats(Call call) throws IOException {
    Paging<Order> paging = Paging.of(call, Paging.EVERYTHING, ORDERS, "tag");
    ClickSums.Found<ClickSums.TagSum> found =
        totals.ofTags(call.actor(), sought(call), paging.order(), paging.page());
    List<?> items =
        found.items().stream()
            .map(
                sum ->
                    Map.of(
                        "tag",
                        sum.tag(),
                        "shortUrlsCount",
                        sum.links(),
                        "visitsSummary",
                        VisitsSummary.of(sum.clicks())))
            .toList();
    answer(call, paging, items, found.total());
  }

  /** The service would merge two tags, which Shlink's users do not expect and could not undo. */
  void rename(Call call) throws IOException {
    JsonInput body = call.body();
    String from = TagNames.check("oldName", body.requiredString("oldName"));
    String to = TagNames.check("newName", body.requiredString("newName"));
    if (!totals.hasTag(call.actor(), from)) {
      throw new ShlinkProblem(
          404, "tag-not-found", "No link that you see has this tag.", Map.of("tag", from));
    }
    if (!to.equals(from) && totals.hasTag(call.actor(), to)) {
      throw new ShlinkProblem(
          409,
          "tag-conflict",
          "There is a tag of the new name already.",
          Map.of("oldName", from, "newName", to));
    }
    change(
        call, from, () -> tags.rename(call.actor(), Scope.ALL, from, to, TagEdits.Consent.MERGE));
    call.answerNothing();
  }

  /** As in Shlink, a tag that does not exist is no error. */
  void delete(Call call) {
    for (String tag : call.tags("tags")) {
      change(call, tag, () -> tags.delete(call.actor(), Scope.ALL, tag));
    }
    call.answerNothing();
  }

  /** {@code TagEdits} answers 404 for a tag that is only on links which the caller may not edit. */
  private void change(Call call, String tag, Runnable change) {
    try {
      change.run();
    } catch (Problem refusal) {
      if (refusal.status() != 404) {
        throw refusal;
      }
      if (totals.hasTag(call.actor(), tag)) {
        throw new ShlinkProblem(403, "forbidden-tag-operation", refusal.detail(), Map.of());
      }
    }
  }

  private static String sought(Call call) {
    return Objects.requireNonNullElse(call.text("searchTerm"), "");
  }

  private static void answer(Call call, Paging<Order> paging, List<?> items, long total)
      throws IOException {
    call.answer(
        Map.of(
            "tags", Map.of("data", items, "pagination", paging.pagination(total, items.size()))));
  }
}
