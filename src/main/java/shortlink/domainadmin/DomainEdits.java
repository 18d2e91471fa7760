package shortlink.domainadmin;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.audit.Audit;
import shortlink.domain.AppFiles;
import shortlink.domain.Branding;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domain.Logo;
import shortlink.domain.Rgb;
import shortlink.feed.Changes;
import shortlink.link.TargetPolicy;
import shortlink.link.bulk.BulkChanges;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Host;
import shortlink.platform.text.Text;

/**
 * Adding, changing and removing short domains, which only admins may do. A change is in force on
 * every node when its method returns.
 */
@Singleton
public class DomainEdits {
  public static final List<String> FIELDS =
      List.of(
          "rootUrl",
          "notFoundUrl",
          "goneUrl",
          "teams",
          "fallback",
          "name",
          "color",
          "contact",
          "appleAppSiteAssociation",
          "assetLinks");

  private static final int MAX_HOST_LENGTH = 253;
  private static final int MAX_NAME_LENGTH = 100;
  private static final int MAX_CONTACT_LENGTH = 200;

  /** A deleted link on another domain may be restored, and its aliases with it. */
  private static final String IN_USE =
      """
      select from address where domain_id = ? and deleted_at is null
      union all
      select from alias a join link l on l.id = a.link_id
      where a.domain_id = ? and a.retired_at is null and l.domain_id <> a.domain_id and l.target_url <> ''
      """;

  private static final String RESTORABLE_LINKS =
      "select from link where domain_id = ? and deleted_at is not null and target_url <> ''";

  private final Database database;
  private final Domains domains;
  private final TargetPolicy targetPolicy;
  private final BulkChanges bulk;
  private final Changes changes;

  @Inject
  public DomainEdits(
      Database database,
      Domains domains,
      TargetPolicy targetPolicy,
      BulkChanges bulk,
      Changes changes) {
    this.database = database;
    this.domains = domains;
    this.targetPolicy = targetPolicy;
    this.bulk = bulk;
    this.changes = changes;
  }

  /** What to tell whoever has added this domain. */
  public static String warningOnAdding(Domain domain) {
    return domain.host()
        + (domain.settings().fallback()
            ? " goes on answering for the default domain's links, except where it gets a link with the same slug."
            : " stops answering for the default domain's links, and serves only links made on it.");
  }

  /** {@code settings} has the fields of {@link #FIELDS} that are to be set. */
  public Domain add(Actor actor, String typedHost, JsonInput settings) {
    actor.requireAdminWrite();
    Host host =
        Host.parse(typedHost.strip())
            .filter(
                h ->
                    h.name().length() <= MAX_HOST_LENGTH
                        && h.name().matches("[\\w-]++(\\.[\\w-]++)*+"))
            .orElseThrow(
                () ->
                    Problem.invalid(
                        "host",
                        "Use a host name such as go.example.com, without https:// or a port."));
    var wanted =
        new Domain(-1, domains.defaultDomain().baseUrl().on(host.name()), Domain.Settings.NONE);
    boolean added =
        !host.name().equals(domains.defaultDomain().host())
            && changes.transaction(
                sql -> {
                  Optional<Integer> id =
                      sql.one(
                          """
                          insert into domain (host, fallback) values (?, ?)
                          on conflict (host) do update set removed = false, fallback = excluded.fallback where domain.removed returning id
                          """,
                          row -> row.getInt(1),
                          host.name(),
                          settings.strings("teams").isEmpty());
                  id.ifPresent(
                      found ->
                          save(
                              sql,
                              actor,
                              new Domain(found, wanted.baseUrl(), wanted.settings()),
                              settings,
                              "domain.added"));
                  return id.isPresent();
                });

    if (!added) {
      throw Problem.conflict(
          "domain-taken", "host", "This is already one of the service's domains.");
    }
    return domains.named(host.name());
  }

  /** Changes only the fields that {@code settings} has. Null or a blank text means none. */
  public Domain update(Actor actor, Domain domain, JsonInput settings) {
    actor.requireAdminWrite();
    changes.write(sql -> save(sql, actor, domain, settings, "domain.changed"));

    return domains.named(domain.host());
  }

  /** Null removes the logo. */
  public Domain setLogo(Actor actor, Domain domain, @Nullable Logo logo) {
    actor.requireAdminWrite();
    String stored = logo == null ? null : logo.base64();
    changes.write(
        sql -> {
          lock(sql, domain);
          if (sql.update(
                  "update domain set logo = ? where id = ? and logo is distinct from ?",
                  stored,
                  domain.id(),
                  stored)
              > 0) {
            Audit.record(
                sql, actor, "domain.changed", domain.host(), Map.of("fields", List.of("logo")));
          }
        });

    return domains.named(domain.host());
  }

  /**
   * Only a domain whose links are all deleted. Those lose their content for good. Their slugs and
   * bans stay under the domain's row, so that no printed address passes to another link.
   */
  public void remove(Actor actor, Domain domain) {
    actor.requireAdminWrite();
    if (domain.isDefault()) {
      throw Problem.conflict(
          "domain-in-use", "host", "The default domain is set by SHORTLINK_BASE_URL.");
    }
    if (database.transaction(sql -> sql.exists(IN_USE, domain.id(), domain.id()))) {
      throw hasLinks();
    }
    bulk.emptyDeletedOn(actor, domain);
    changes.write(
        sql -> {
          // A link that is being made on this domain commits first, or not at all.
          sql.update("select from domain where id = ? for update", domain.id());
          if (sql.exists(IN_USE, domain.id(), domain.id())
              || sql.exists(RESTORABLE_LINKS, domain.id())) {
            throw hasLinks();
          }
          sql.update(
              """
              update domain set removed = true, fallback = true, root_url = null, not_found_url = null, gone_url = null,
                team_ids = '{}', name = null, logo = null, color = null, contact = null,
                apple_app_site_association = null, asset_links = null where id = ?
              """,
              domain.id());
          sql.update("delete from shared_report where domain_id = ?", domain.id());
          Audit.record(sql, actor, "domain.removed", domain.host());
        });
  }

  private static Problem hasLinks() {
    return Problem.conflict(
        "domain-in-use",
        "host",
        "This domain still has links or aliases. Delete or retire them first. A search for the host and a slash finds them, also among the deleted links, which must be restored or erased.");
  }

  /** Refuses a domain that has been removed since this node read it. */
  private static void lock(Sql sql, Domain domain) {
    if (!sql.exists(
        "select from domain where id = ? and not removed for no key update", domain.id())) {
      throw Problem.notFound("There is no such domain.");
    }
  }

  private void save(Sql sql, Actor actor, Domain domain, JsonInput settings, String action) {
    lock(sql, domain);
    List<String> given = FIELDS.stream().filter(settings::has).toList();
    for (String field : given) {
      if (field.equals("teams")) {
        // The lock holds off the removal of one of these teams.
        AdvisoryLock.TEAMS.take(sql);
        Long[] ids =
            settings.strings(field).stream()
                .map(
                    name ->
                        Team.find(sql, actor, name)
                            .orElseThrow(
                                () -> Problem.invalid(field, "There is no team of this name."))
                            .id())
                .distinct()
                .toArray(Long[]::new);
        sql.update("update domain set team_ids = ? where id = ?", ids, domain.id());
      } else if (field.equals("fallback")) {
        if (settings.raw().isNull(field)) {
          throw Problem.invalid(field, "Use true or false.");
        }
        boolean fallback = settings.bool(field, false);
        if (fallback && domain.isDefault()) {
          throw Problem.invalid(field, "The default domain has no other to fall back on.");
        }
        sql.update("update domain set fallback = ? where id = ?", fallback, domain.id());
      } else if (AppFiles.FIELDS.contains(field)) {
        sql.update(
            "update domain set " + Json.column(field) + " = ? where id = ?",
            AppFiles.check(field, settings.raw().getOrDefault(field, JsonValue.NULL)),
            domain.id());
      } else {
        String typed = Objects.toString(settings.string(field), "");
        sql.update(
            "update domain set " + Json.column(field) + " = ? where id = ?",
            typed.isBlank() ? null : checked(field, typed, domain),
            domain.id());
      }
    }
    Audit.record(
        sql,
        actor,
        action,
        domain.host(),
        settings.has("teams")
            ? Map.of("fields", given, "teams", settings.strings("teams"))
            : Map.of("fields", given));
  }

  /** The value as it is stored. */
  private String checked(String field, String typed, Domain domain) {
    return switch (field) {
      case "name" -> Text.line(field, typed, MAX_NAME_LENGTH);
      case "color" -> Rgb.parse(field, typed).hex();
      case "contact" -> contact(Text.line(field, typed, MAX_CONTACT_LENGTH));
      default -> targetPolicy.checkForDomain(field, typed, domain).text();
    };
  }

  private String contact(String typed) {
    if (typed.matches("(?i)https?://.*")) {
      return targetPolicy.check("contact", typed).text();
    }
    String address = typed.replaceFirst("(?i)^mailto:", "");
    if (!Branding.isEmailAddress(address)) {
      throw Problem.invalid(
          "contact", "Use an e-mail address, or a URL that begins with https://.");
    }
    return address;
  }

  /** The names of the teams that the domain is reserved for. */
  public List<String> teamsOf(Domain domain) {
    List<Long> ids = domain.settings().teamIds();
    return ids.isEmpty()
        ? List.of()
        : database.transaction(sql -> Team.withIds(sql, ids)).stream().map(Team::name).toList();
  }
}
