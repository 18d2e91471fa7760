package shortlink.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.click.Agent;
import shortlink.click.ClickDetails;
import shortlink.click.ImportedVisits;
import shortlink.click.Referrer;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Dates;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileText;
import shortlink.importing.file.Row;
import shortlink.link.model.LinkName;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/** Turns the rows of a visit log into the statistics of links that are here already. */
final class VisitLog {
  /** No visitor's address is read, so none can be stored. */
  record Visit(LinkName link, Instant at, long fingerprint, ClickDetails details) {}

  enum Result {
    ADDED,
    KNOWN,
    NO_LINK
  }

  /** Shlink's web client writes names where a log has the user agent and a country's code. */
  private static final List<String> BROWSERS =
      List.of(
          "Edge",
          "Opera",
          "Samsung Internet",
          "Yandex",
          "Firefox",
          "Chrome",
          "Internet Explorer",
          "Safari");

  private static final List<String> SYSTEMS =
      List.of("iOS", "Android", "Windows", "macOS", "ChromeOS", "Linux");
  private static final Map<String, String> COUNTRIES = countries();
  private static final Pattern QUERY = Pattern.compile("(?s)[?#].*");

  private final Columns columns;
  private final Dates dates;
  private final Dates asWritten;
  private final DomainAssignment assignment;
  private final @Nullable Slug onlyLink;

  /** {@code onlyLink} takes the rows that name no link. */
  VisitLog(Columns columns, Dates dates, DomainAssignment assignment, @Nullable Slug onlyLink) {
    this.columns = columns;
    this.dates = dates;
    this.asWritten = new Dates(ZoneOffset.UTC, dates.order(), dates.dottedOrder(), dates.now());
    this.assignment = assignment;
    this.onlyLink = onlyLink;
  }

  /** Or a {@link Problem} that says why the row is rejected. */
  Visit read(Row row) {
    Address address =
        Address.own(
            columns.cell(row, Field.SLUG),
                QUERY.matcher(columns.cell(row, Field.SHORT_URL)).replaceFirst(""),
            columns.cell(row, Field.DOMAIN), assignment.contextPath());
    Slug slug = address.slug() != null ? address.slug() : onlyLink;
    if (slug == null) {
      throw FileText.unreadable("The row names no link. Name one in the option slug.");
    }
    String referrer = referrer(columns.cell(row, Field.REFERRER));
    // Neither the option zone nor the form of the export changes what a visit is known by.
    byte[] identity = (time(row, asWritten) + " " + referrer).getBytes(UTF_8);
    return new Visit(
        new LinkName(assignment.domainFor(address.host()), slug),
        time(row, dates),
        MurmurHash3.hash128x64(identity)[0],
        details(row, referrer));
  }

  /** One result for each visit, in order. */
  static List<Result> write(Sql sql, Actor actor, UUID jobId, List<Visit> visits, boolean dryRun) {
    var ids = new HashMap<String, Long>();
    sql.forEach(
        "select domain_id || '/' || slug, id, coalesce(team_id, owner_id), ban_reason is not null from address where slug_fold = any(?) and deleted_at is null",
        row ->
            ids.put(
                row.getString(1),
                actor.mayEditLink(row.getObject(3, Long.class), row.getBoolean(4))
                    ? row.getLong(2)
                    : 0),
        (Object)
            visits.stream()
                .map(visit -> visit.link().slug().lowerCase().text())
                .distinct()
                .toArray(String[]::new));
    var found = new ArrayList<ImportedVisits.Visit>();
    var results = new ArrayList<Result>();
    for (Visit visit : visits) {
      String domain = visit.link().domain().id() + "/";
      Slug slug = visit.link().slug();
      long id = ids.getOrDefault(domain + slug, ids.getOrDefault(domain + slug.lowerCase(), 0L));
      results.add(id == 0 ? Result.NO_LINK : Result.KNOWN);
      if (id != 0) {
        found.add(new ImportedVisits.Visit(id, visit.at(), visit.fingerprint(), visit.details()));
      }
    }
    Iterator<Boolean> fresh = ImportedVisits.add(sql, jobId, found, dryRun).iterator();
    results.replaceAll(result -> result == Result.KNOWN && fresh.next() ? Result.ADDED : result);
    return results;
  }

  private Instant time(Row row, Dates reader) {
    try {
      String cell = columns.cell(row, Field.VISITED);
      Instant at = reader.readPast(cell);
      if (at == null
          || at.isBefore(Instant.EPOCH)
          || at.isAfter(dates.now().plus(Duration.ofDays(1)))) {
        throw Cells.refuse(cell, "is not a time in the past. Write it as 2024-03-14 09:26.");
      }
      return at;
    } catch (Problem refusal) {
      throw refusal.at(Field.VISITED.apiName);
    }
  }

  private ClickDetails details(Row row, String referrer) {
    Agent agent =
        columns.indexes().containsKey(Field.USER_AGENT)
            ? Agent.of(columns.cell(row, Field.USER_AGENT))
            : null;
    // The old service's verdict comes first, because its totals rest on that.
    String verdict = columns.cell(row, Field.BOT);
    if (verdict.isEmpty() ? agent != null && agent.bot() : Cells.isSet(verdict)) {
      return new ClickDetails.Bot();
    }
    String country = COUNTRIES.get(columns.cell(row, Field.COUNTRY).toLowerCase(Locale.ROOT));
    return ClickDetails.Person.of(
        dimension ->
            switch (dimension) {
              case REFERRERS -> referrer;
              case COUNTRIES -> country;
              case BROWSERS ->
                  agent != null
                      ? agent.browser()
                      : among(BROWSERS, columns.cell(row, Field.BROWSER));
              case SYSTEMS ->
                  agent != null ? agent.system() : among(SYSTEMS, columns.cell(row, Field.SYSTEM));
              case DEVICES -> agent != null ? agent.device() : null;
              // A log does not say which target the visitor got.
              case DESTINATIONS -> null;
              // An imported visit counts for the link's first address.
              case ADDRESSES -> null;
            });
  }

  /** A log may have the whole URL, only its host, or a word for none. */
  private static String referrer(String cell) {
    boolean direct = cell.equalsIgnoreCase("direct") || Cells.word(cell).length() < 2;
    return Referrer.host(direct ? null : cell.contains("://") ? cell : "https://" + cell);
  }

  private static @Nullable String among(List<String> names, String cell) {
    String word = cell.toLowerCase(Locale.ROOT).replace(" ", "");
    return names.stream()
        .filter(name -> word.contains(name.toLowerCase(Locale.ROOT).replace(" ", "")))
        .findFirst()
        .orElse(null);
  }

  private static Map<String, String> countries() {
    var codes = new HashMap<String, String>();
    for (String code : Locale.getISOCountries()) {
      codes.put(code.toLowerCase(Locale.ROOT), code);
      codes.put(
          Locale.of("", code).getDisplayCountry(Locale.ENGLISH).toLowerCase(Locale.ROOT), code);
    }
    return Map.copyOf(codes);
  }
}
