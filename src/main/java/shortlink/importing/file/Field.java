package shortlink.importing.file;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shortlink.link.model.LinkField;

/**
 * What a column can mean, and the names that it goes by, without case, spaces or punctuation. Of
 * two columns for one field, the name that comes first here wins, except among the {@link
 * #SWITCHES}.
 */
public enum Field {
  TARGET(
      LinkField.TARGET_URL,
      "targeturl longurl destinationurl originalurl target destination longlink originallink destinationlink redirecturl redirectto long"),
  SLUG(
      "slug",
      "Slug",
      "slug shortcode keyword slashtag customslug alias backhalf key code path short address source"),
  SHORT_URL("shortUrl", "Short URL", "shorturl shortlink bitlink shortenedurl visitedurl"),
  CUSTOM_URLS(
      "customUrls", "More addresses", "customlink customlinks custombitlink custombitlinks"),
  ALIASES("aliases", "Aliases", "aliases"),
  DOMAIN("domain", "Domain", "domainname domainfullname domain shortdomain"),
  TITLE(LinkField.TITLE, "title description name label"),
  TAGS(LinkField.TAGS, "tags tag labels"),
  CREATED(
      "createdAt",
      "Created",
      "createdat datecreated created creationdate createddate createdon createdatutc timestamp date"),
  CLICKS(
      "clicks",
      "Clicks",
      "visitssummarynonbots clicks totalclicks clickcount visits visitcount visitscount engagements totalengagements hits"),
  BOT_CLICKS("botClicks", "Bot clicks", "botclicks visitssummarybots"),
  STATE("state", "State", "state status"),
  ENABLED(LinkField.ENABLED, "enabled active isactive isenabled"),
  BANNED("banned", "Disabled", "banned disabled inactive isbanned isdisabled disabledat"),
  PASSWORD(
      "hasPassword",
      "Had a password",
      "haspassword password passwordprotected protected secretkey"),
  HAD_RULES(
      "hadRules",
      "Had rules",
      "hasredirectrules devicelongurlsandroid devicelongurlsios devicelongurlsdesktop ios android geo testvariants androidurl iphoneurl spliturl"),
  STARTS(LinkField.STARTS_AT, "startsat validsince validfrom metavalidsince"),
  EXPIRES(
      LinkField.EXPIRES_AT,
      "expiresat expirein validuntil metavaliduntil expiredat expires expiry expirydate expiration expirationdate expirytime expireat"),
  MAX_CLICKS(LinkField.MAX_CLICKS, "maxclicks maxvisits metamaxvisits clickslimit"),
  FORWARD_QUERY(LinkField.FORWARD_QUERY, "forwardquery forwardparameters preservequerystring"),
  REPLACE_QUERY(LinkField.REPLACE_QUERY, "replacequery"),
  FORWARD_PATH(LinkField.FORWARD_PATH, "forwardpath subpathmatching"),
  GONE_URL(LinkField.GONE_URL, "goneurl expiredurl expireurl"),
  EXTERNAL_ID(LinkField.EXTERNAL_ID, "externalid"),
  WATCH(LinkField.WATCH, "watch"),
  NOTE(LinkField.NOTE, "note notes comment comments"),
  TEAM("team", "Team", "team"),
  PERMANENT(LinkField.PERMANENT, "permanent"),
  RULES(LinkField.RULES, "rules"),
  SPLIT(LinkField.SPLIT, "split"),
  VERSION("version", "Version", "version"),
  OWNER("owner", "Owner", "owner creator"),
  VISITED("visitedAt", "Time of the visit", "visitedat clicktime date"),
  REFERRER("referrer", "Referrer", "referrer referer"),
  USER_AGENT("userAgent", "User agent", "useragent"),
  COUNTRY("country", "Country", "countrycode visitlocationcountrycode country"),
  BROWSER("browser", "Browser", "browser"),
  SYSTEM("system", "System", "os"),
  BOT("bot", "Was a bot", "potentialbot bot");

  static final List<Field> DATES = List.of(CREATED, STARTS, EXPIRES, VISITED);

  /** A link must not lose what one of these says, so every column of theirs is read. */
  static final List<Field> SWITCHES = List.of(PASSWORD, BANNED, ENABLED, STATE, HAD_RULES);

  private static final Map<String, Field> BY_NAME =
      Stream.of(values()).collect(Collectors.toMap(field -> field.apiName, field -> field));

  public final String apiName;

  /** As the dashboard calls it. */
  public final String label;

  private final String names;

  Field(LinkField<?> field, String names) {
    this(field.name(), field.label(), names);
  }

  Field(String apiName, String label, String names) {
    this.apiName = apiName;
    this.label = label;
    this.names = names;
  }

  public static Optional<Field> named(String apiName) {
    return Optional.ofNullable(BY_NAME.get(apiName));
  }

  /** Those of a visit log, or else those of a file of links. */
  public static List<Field> of(boolean visits) {
    return visits
        ? Stream.concat(Stream.of(SLUG, SHORT_URL, DOMAIN), EnumSet.range(VISITED, BOT).stream())
            .toList()
        : List.copyOf(EnumSet.range(TARGET, OWNER));
  }

  boolean holdsUrl() {
    return this == TARGET || this == GONE_URL || this == REFERRER;
  }

  List<String> names() {
    return List.of(names.split(" "));
  }
}
