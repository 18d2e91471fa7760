package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.JobResults;
import shortlink.dashboard.web.ListQuery;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.LinkEdit;
import shortlink.link.bulk.BulkAction;
import shortlink.link.bulk.BulkChanges;
import shortlink.link.bulk.LinkSelection;
import shortlink.link.bulk.MovedUrl;
import shortlink.link.search.LinkFilter;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetMove;

/** Gives the URLs of many links another beginning, after a preview. The query says which links. */
@Named
@RequestScoped
public class MoveTargetsPage extends Page {
  @Inject BulkChanges changes;
  @Inject JobResults results;
  @Inject Domains domains;

  private long previewed;
  private List<MovedUrl> sample = List.of();

  @Override
  protected void submit(String action) {
    try {
      switch (action) {
        case "preview-move" -> preview();
        case "move-targets" -> move();
        default -> throw unknown();
      }
    } catch (Problem refusal) {
      throw "moveTargets.to".equals(refusal.field()) ? refusal.at("to") : refusal;
    }
  }

  private void preview() {
    LinkSelection selection =
        changes.select(viewer.actor(), ListQuery.parse(viewer, domains), action(form::typed));
    if (selection.size() == 0) {
      throw Problem.invalid(
          "from", "None of these links that you may edit has a URL that begins like this.");
    }
    viewer.redirect(
        viewer.url("move-targets")
            + ListQuery.withTicked(viewer.query())
                .with("from", form.typed("from"))
                .with("to", form.typed("to"))
                .with(BulkActions.SELECTION, selection.id().toString())
                .toQuery());
  }

  /** What was typed since the preview gets a preview of its own. */
  private void move() {
    Optional<LinkSelection> selection = selection();
    UrlEncoded query = viewer.query();
    if (selection.isEmpty()
        || !Stream.of("from", "to").allMatch(name -> form.typed(name).equals(query.get(name)))) {
      preview();
      return;
    }
    results.showInList(
        changes.startConfirmed(
            viewer.actor(), selection.get(), ListQuery.parse(viewer, domains), action(query::get)),
        ListQuery.filters(query),
        links -> "Moved the targets of " + Formats.count(links, "link") + ".");
  }

  @Override
  protected void load() {
    if (form.refused()) {
      return;
    }
    form.replace("from", viewer.query().get("from"));
    form.replace("to", viewer.query().get("to"));
    previewed = selection().map(LinkSelection::size).orElse(0L);
    if (previewed > 0) {
      sample =
          changes.sample(
              viewer.actor(), ListQuery.parse(viewer, domains), action(viewer.query()::get));
    }
  }

  private Optional<LinkSelection> selection() {
    return changes.selection(viewer.actor(), viewer.query().get(BulkActions.SELECTION));
  }

  private static BulkAction action(UnaryOperator<String> values) {
    return BulkAction.edit(
        new LinkEdit().moveTargets(TargetMove.parse("", values.apply("from"), values.apply("to"))));
  }

  /** How many links the preview has found, or 0 before there is one. */
  public long previewed() {
    return previewed;
  }

  public List<MovedUrl> sample() {
    return sample;
  }

  /** Which links it looks at, in words. */
  public String scope() {
    UrlEncoded query = viewer.query();
    return query.has(ListQuery.TICKED)
        ? "the links that you ticked"
        : query.only(LinkFilter.NAMES).toQuery().isEmpty()
            ? "all links that you may edit"
            : "the links that the list found";
  }

  public String listUrl() {
    return viewer.url("") + ListQuery.filters(viewer.query()).toQuery();
  }
}
