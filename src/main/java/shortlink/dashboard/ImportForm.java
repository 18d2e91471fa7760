package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Viewer;
import shortlink.importing.ImportJob;
import shortlink.importing.ImportSummary;
import shortlink.importing.file.Column;
import shortlink.importing.file.ColumnChoices;
import shortlink.importing.file.Field;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.UndecidedColumns;
import shortlink.importing.file.UndecidedSheet;
import shortlink.importing.file.UnknownEncoding;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** The options of an import as a form, and the questions that a refused file adds to it. */
@Named
@RequestScoped
public class ImportForm {
  /** What a choice says when it is left to the file. Faces cannot render an empty value. */
  private static final String AUTOMATIC = "auto";

  private static final Set<String> CHOICES =
      Set.of("dateOrder", "delimiter", "forwardQuery", "update");
  private static final Pattern API_WORD =
      Pattern.compile("(?<=option )\\w+|(?:day|month|year)-first|(?<=delimiter to )none");
  private static final Map<String, String> LABELS =
      Map.ofEntries(
          Map.entry("dateOrder", "Order of dates"),
          Map.entry("domain", "Domain"),
          Map.entry("delimiter", "Delimiter"),
          Map.entry("encoding", "Encoding"),
          Map.entry("headerRow", "Header row"),
          Map.entry("table", "Table"),
          Map.entry("sheet", "Sheet"),
          Map.entry("update", "Links that exist"),
          Map.entry("slug", "Link of a visit log"),
          Map.entry("day-first", "Day first"),
          Map.entry("month-first", "Month first"),
          Map.entry("year-first", "Year first"),
          Map.entry("none", "None"));

  /** One entry of a column's select. Its value is a part of the option {@code columns}. */
  public record Choice(String value, String text, boolean selected) {}

  @Inject Form form;
  @Inject Viewer viewer;
  @Inject Database database;

  private List<Column> columns = List.of();
  private List<Column> undecided = List.of();
  private List<UnknownEncoding.Reading> encodings = List.of();
  private List<String> sheets = List.of();
  private List<Team> teams = List.of();
  private boolean visitLog;

  /** The options that were sent, in the words of the API. */
  Map<String, String> typed() {
    var options = new HashMap<String, String>();
    for (String name : ImportOptions.NAMES) {
      options.put(
          name,
          CHOICES.contains(name) && form.typed(name).equals(AUTOMATIC) ? "" : form.typed(name));
    }
    options.put(
        "columns",
        form.all("columns").stream()
            .filter(choice -> choice.contains("="))
            .collect(Collectors.joining(",")));
    return options;
  }

  /** Whether a field that was sent asks for anything else than that job did, or is wrong. */
  boolean differsFrom(ImportJob job) {
    Map<String, String> asked = typed();
    asked.keySet().removeIf(name -> !form.has(name));
    job.options().forEach(asked::putIfAbsent);
    try {
      return !parsed(asked, job).equals(parsed(job.options(), job));
    } catch (Problem shownByTheNextPreview) {
      return true;
    }
  }

  /** A select sends its first entry where the job has no such option. */
  private static ImportOptions parsed(Map<String, String> options, ImportJob job) {
    var filled = new HashMap<>(options);
    filled.values().removeIf(String::isBlank);
    filled.putIfAbsent("domain", job.summary().reading().domain());
    filled.putIfAbsent("team", Team.OWN);
    return ImportOptions.parse(filled::get);
  }

  /**
   * Keeps what the refused file needs the user to choose, and returns the refusal with the form's
   * labels.
   */
  Problem asking(Problem refusal) {
    String detail = inWords(refusal.detail());
    if (refusal instanceof UndecidedColumns open) {
      columns = open.columns();
      undecided = open.undecided();
      detail = open.reason() + " Choose what each column holds, or leave it out.";
    } else if (refusal instanceof UndecidedSheet open) {
      sheets = open.sheets();
      detail = "The workbook has several sheets. Choose the one to import.";
    } else if (refusal instanceof UnknownEncoding unknown) {
      encodings = unknown.readings();
      // Shows the error beside the sample lines, and not beside the field far below them.
      return new Problem(
          refusal.status(),
          refusal.code(),
          "The file is not UTF-8. Choose the line that reads right, or name another encoding under “More options”.",
          "encodings");
    }
    return detail.equals(refusal.detail())
        ? refusal
        : new Problem(refusal.status(), refusal.code(), detail, refusal.field());
  }

  /** {@code reading} is null for a file that was refused. */
  void show(Map<String, String> options, ImportSummary.@Nullable Reading reading) {
    ImportOptions.NAMES.forEach(name -> form.replace(name, options.get(name)));
    form.replace("encodings", "");
    teams = database.transaction(sql -> Team.of(sql, viewer.actor(), TeamRole.EDITOR));
    // The option may spell the team in another letter case than its entry in the select has.
    teams.stream()
        .filter(team -> Text.foldedName(team.name()).equals(Text.foldedName(form.value("team"))))
        .forEach(team -> form.replace("team", team.name()));
    if (reading != null) {
      columns = reading.columns().stream().filter(column -> column.reference() != null).toList();
      visitLog = reading.visitLog();
    }
  }

  /** A message of the importer's, with the form's labels in place of the API's names. */
  public String inWords(String message) {
    return API_WORD
        .matcher(message)
        .replaceAll(
            word ->
                LABELS.containsKey(word.group())
                    ? "“" + LABELS.get(word.group()) + "”"
                    : word.group());
  }

  public String label(String option) {
    return Objects.requireNonNull(LABELS.get(option));
  }

  public List<Choice> choices(Column column) {
    boolean assigned = Boolean.TRUE.equals(column.assigned()) && !isUndecided(column);
    String current = Objects.toString(column.field(), ColumnChoices.IGNORE);
    var choices = new ArrayList<Choice>();
    choices.add(
        new Choice(
            AUTOMATIC,
            isUndecided(column) ? "Choose…" : assigned ? "As its name says" : meaning(column),
            !assigned));
    Consumer<String> offer =
        field ->
            choices.add(
                new Choice(
                    column.reference() + "=" + field,
                    Field.named(field).map(known -> known.label).orElse("Leave it out"),
                    assigned && current.equals(field)));
    offer.accept(ColumnChoices.IGNORE);
    Stream.of(Field.values()).forEach(field -> offer.accept(field.apiName));
    return choices;
  }

  public String meaning(Column column) {
    return Field.named(Objects.toString(column.field(), ""))
        .map(field -> field.label)
        .orElse("Left out");
  }

  public boolean isUndecided(Column column) {
    return undecided.contains(column);
  }

  /** Whether to open the folded options, because one is set or refused. Every job has a zone. */
  public boolean unfolds() {
    return ImportOptions.NAMES.stream()
            .filter(option -> !Set.of("columns", "domain", "team", "zone").contains(option))
            .anyMatch(this::needs)
        || !form.error("zone").isEmpty();
  }

  /** Whether to show an option that few files need. */
  public boolean needs(String option) {
    return !form.value(option).isEmpty() || !form.error(option).isEmpty();
  }

  public List<Column> columns() {
    return columns;
  }

  public List<UnknownEncoding.Reading> encodings() {
    return encodings;
  }

  public List<String> sheets() {
    return sheets;
  }

  public List<Team> teams() {
    return teams;
  }

  public boolean visitLog() {
    return visitLog;
  }
}
