package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Stream;
import shortlink.audit.AuditLog;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Formats;
import shortlink.platform.http.CursorPage;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;

/** The audit log, with filters. */
@Named
@RequestScoped
public class AuditPage extends AdminPage {
  private static final int PAGE = 50;

  @Inject AuditLog log;
  @Inject Formats show;

  private CursorPage<AuditLog.Entry> page = new CursorPage<>(List.of(), null);
  private List<String> actions = List.of();

  @Override
  protected void load() {
    UrlEncoded query = viewer.query();
    Stream.of("q", "action", "from", "to").forEach(name -> form.replace(name, query.get(name)));
    actions = log.actions(viewer.actor());
    try {
      page =
          log.read(
              viewer.actor(), new AuditLog.Filter(query, viewer.zone()), query.get("cursor"), PAGE);
    } catch (Problem refusal) {
      form.refuse(refusal);
      viewer.answerWith(refusal);
    }
  }

  public List<AuditLog.Entry> entries() {
    return page.items();
  }

  /** Each noun, followed by its actions. */
  public List<String> actions() {
    return form.choices(
        "action",
        actions.stream()
            .flatMap(action -> Stream.of(action.replaceFirst("\\..*", ""), action))
            .toList());
  }

  /** An action or a noun as a choice, such as "Team: member removed". */
  public String label(String action) {
    return show.words(action.contains(".") ? action.replace(".", ": ") : action + ": everything");
  }

  /** Empty on the last page. */
  public String olderUrl() {
    String cursor = page.nextCursor();
    return cursor == null ? "" : url("audit", cursor);
  }

  /** That page with the present filters. */
  public String url(String name, String cursor) {
    return viewer.url(name) + viewer.query().with("cursor", cursor).toQuery();
  }

  public AuditSentence inWords(AuditLog.Entry entry) {
    return AuditSentence.of(entry, show::time);
  }
}
