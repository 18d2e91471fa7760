package shortlink.event;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.audit.Audit;
import shortlink.link.model.TagNames;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.outbound.Exchange;
import shortlink.platform.outbound.Outbound;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** Makes, finds and deletes subscriptions, for the API and the dashboard alike. */
@Singleton
public class Subscriptions {
  /** Each one multiplies what a click costs to store. */
  private static final int MOST_PER_USER = 20;

  /** A condition on the subscription {@code s}. */
  static final String UNEXPIRED = "coalesce(s.expires_at > now(), true)";

  private static final String SELECT =
      """
      select s.id, s.user_id, s.key_team_id, s.types, s.tag, s.url, s.created_at, s.expires_at, s.failing_since,
        u.name as owner, k.name as key,
             array(select split_part(line, ':', 1) from unnest(s.headers) line) as header_names,
        coalesce(s.pause_notice, case when s.ended_at is not null then 'Its tag was removed or merged into another, so it gets no new events.' end) as notice,
        case when s.own_only then '%s' else team.name end as team,
        case when s.pause_notice is not null then 'paused' when s.failures > 0 then 'failing'
          when s.ended_at is not null then 'ended' else 'active' end as state,
        case when s.failures > 0 then (select event_id from webhook_delivery
          where subscription_id = s.id and position = s.delivered + 1 order by id desc limit 1) end as failing_event_id,
        case when s.pause_notice is null and s.failures > 0 then s.next_try_at end as next_try_at,
        case when s.url is null then 0 else coalesce(f.head - greatest(s.delivered, f.trimmed), 0) end as waiting
      from subscription s join app_user u on u.id = s.user_id left join team on team.id = s.team_id
        left join api_key k on k.id = s.key_id left join event_feed f on f.subscription_id = s.id
      where
      """
              .formatted(Team.OWN)
          + UNEXPIRED;

  private final Database database;
  private final Outbound outbound;

  @Inject
  Subscriptions(Database database, Outbound outbound) {
    this.database = database;
    this.outbound = outbound;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(
        Duration.ofMinutes(10),
        "end-subscriptions",
        () -> database.deleteInSteps("subscription", "expires_at <= now()", 100));
  }

  /** It covers what happens from now on. */
  public Subscription.Issued create(
      Actor actor, Subscription.Request request, ReceiverHeaders headers) {
    actor.requireWrite();
    String[] types =
        request.types().stream()
            .map(EventType::named)
            .distinct()
            .sorted()
            .map(EventType::toString)
            .toArray(String[]::new);
    if (types.length == 0) {
      throw EventType.unknown();
    }
    String tag = given(request.tag()).map(typed -> TagNames.check("tag", typed)).orElse(null);
    Optional<Endpoint> url = given(request.url()).map(this::receiver);
    if (url.isEmpty() && !headers.byName().isEmpty()) {
      throw Problem.invalid("headers", "Only a webhook has headers. Give it a url.");
    }
    Optional<String> team = given(request.team());
    boolean ownOnly = team.equals(Optional.of(Team.OWN));
    String secret = Signatures.newSecret();
    return database.transaction(
        sql -> {
          if (ownOnly && !actor.sees(actor.userId())) {
            throw Team.unknown();
          }
          Long teamId =
              team.filter(name -> !ownOnly)
                  .map(name -> Team.named(sql, actor, name).id())
                  .orElse(null);
          requireRoom(sql, actor);
          String id =
              sql.one(
                      """
                      insert into subscription (user_id, key_id, key_team_id, expires_at, types, team_id, own_only, tag, url, headers, secret)
                      values (?, ?::bigint, ?::bigint, ?::timestamptz, ?, ?::bigint, ?, ?, ?, ?, ?) returning id
                      """,
                      row -> row.getString(1),
                      actor.userId(),
                      actor.keyId(),
                      actor.keyTeamId(),
                      actor.keyExpiry(),
                      types,
                      teamId,
                      ownOnly,
                      tag,
                      url.map(Endpoint::toString).orElse(null),
                      headers.lines(),
                      secret)
                  .orElseThrow();
          Subscription made = find(sql, actor, id);
          var details = new TreeMap<String, Object>(Map.of("types", made.request().types()));
          Optional.ofNullable(made.request().team()).ifPresent(name -> details.put("team", name));
          // A receiver's path or query is often its password.
          url.ifPresent(receiver -> details.put("host", receiver.host().name()));
          Audit.record(sql, actor, "subscription.created", id, details);
          return new Subscription.Issued(made, secret);
        });
  }

  /** Newest first. An admin sees everyone's. */
  public List<Subscription> list(Actor actor) {
    return database.transaction(
        sql -> visible(sql, actor, "? or s.user_id = ?", actor.admin(), actor.userId()));
  }

  public Subscription get(Actor actor, String id) {
    return database.transaction(sql -> find(sql, actor, id));
  }

  public void delete(Actor actor, String id) {
    actor.requireWrite();
    database.write(
        sql -> {
          UUID found = find(sql, actor, id).id();
          sql.update("delete from subscription where id = ?", found);
          Audit.record(sql, actor, "subscription.deleted", found.toString());
        });
  }

  /** Answers 404 also for a subscription that the actor may not see. */
  static Subscription find(Sql sql, Actor actor, String id) {
    return Text.uuid(id)
        .flatMap(uuid -> visible(sql, actor, "s.id = ?", uuid).stream().findFirst())
        .orElseThrow(
            () ->
                Problem.notFound(
                    "There is no such subscription. One that was made with an API key ends with that key."));
  }

  Endpoint receiver(String typed) {
    Problem notWeb =
        Problem.invalid(
            "url",
            "Give a full http or https URL without a user name, such as https://example.com/hook.");
    Endpoint receiver = Endpoint.parse(Text.line("url", typed, 2_000)).orElseThrow(() -> notWeb);
    if (outbound.refusesOutright(receiver)) {
      throw Problem.invalid("url", Exchange.Failure.NOT_PUBLIC.sentence);
    }
    return receiver;
  }

  private static void requireRoom(Sql sql, Actor actor) {
    sql.update("select from app_user where id = ? for no key update", actor.userId());
    if (sql.number(
            "select count(*) from subscription s where user_id = ? and " + UNEXPIRED,
            actor.userId())
        >= MOST_PER_USER) {
      throw new Problem(
          409,
          "too-many-subscriptions",
          "A user may have " + MOST_PER_USER + " subscriptions. Delete one first.");
    }
  }

  private static List<Subscription> visible(
      Sql sql, Actor actor, String condition, Object... parameters) {
    var visible = new ArrayList<Subscription>();
    sql.forEach(
        SELECT + " and (" + condition + ") order by s.created_at desc",
        row -> {
          if (actor.seesWorkOf(row.getLong("user_id"), row.getObject("key_team_id", Long.class))) {
            visible.add(Rows.read(row, Subscription.class));
          }
        },
        parameters);
    return visible;
  }

  private static Optional<String> given(@Nullable String typed) {
    return Optional.ofNullable(typed).map(String::strip).filter(text -> !text.isEmpty());
  }
}
