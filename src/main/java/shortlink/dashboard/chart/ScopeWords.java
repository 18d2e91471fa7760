package shortlink.dashboard.chart;

import java.util.StringJoiner;
import shortlink.access.Team;
import shortlink.dashboard.web.Formats;
import shortlink.link.search.Scope;
import shortlink.report.SharedReport;
import shortlink.report.Workspace;

/** Says which links a report covers. */
public final class ScopeWords {
  private ScopeWords() {}

  public static String of(SharedReport report) {
    SharedReport.OneLink link = report.link();
    return link == null ? of(report.scope()) : Formats.withoutScheme(link.name().shortUrl());
  }

  public static String of(Scope scope) {
    var words = new StringJoiner(" ");
    boolean own = Team.OWN.equals(scope.team());
    words.add(scope.equals(Scope.ALL) ? "All links" : own ? "Personal links" : "Links");
    if (scope.tag() != null) {
      words.add("tagged “" + scope.tag() + "”");
    }
    if (scope.team() != null && !own) {
      words.add("in the team " + scope.team());
    }
    if (scope.domain() != null) {
      words.add("on " + scope.domain().host());
    }
    if (scope.owner() != null) {
      words.add("owned by " + scope.owner());
    }
    return words.toString();
  }

  public static String of(Workspace workspace) {
    return workspace.team()
        ? "The team " + workspace.name()
        : "Personal links of " + workspace.name();
  }
}
