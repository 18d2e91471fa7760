package shortlink.importing.file;

import java.util.List;

/**
 * What a column can mean, and the names that it goes by, without case, spaces or punctuation. Of
 * two columns for one field, the name that comes first here wins, except among the {@link
 * #SWITCHES}.
 */
public enum Field {
  TARGET(
      "targetUrl",
      "targeturl longurl destinationurl originalurl target destination longlink originallink destinationlink redirecturl redirectto"),
  SLUG(
      "slug",
      "slug shortcode keyword customslug alias backhalf key code path short address source"),
  SHORT_URL("shortUrl", "shorturl shortlink bitlink shortenedurl"),
  CUSTOM_URLS("customUrls", "customlink customlinks custombitlink custombitlinks"),
  DOMAIN("domain", "domain shortdomain"),
  TITLE("title", "title description name label"),
  TAGS("tags", "tags tag labels"),
  CREATED(
      "createdAt",
      "createdat datecreated created creationdate createddate createdon createdatutc timestamp date"),
  CLICKS(
      "clicks",
      "clicks totalclicks clickcount visits visitcount visitscount engagements totalengagements hits"),
  BOT_CLICKS("botClicks", "botclicks"),
  STATE("state", "state status"),
  ENABLED("enabled", "enabled active isactive"),
  BANNED("banned", "banned disabled inactive"),
  PASSWORD("hasPassword", "haspassword password passwordprotected protected"),
  STARTS("startsAt", "startsat validsince validfrom"),
  EXPIRES(
      "expiresAt",
      "expiresat expirein validuntil expires expiry expirydate expiration expirationdate"),
  MAX_CLICKS("maxClicks", "maxclicks maxvisits"),
  FORWARD_QUERY("forwardQuery", "forwardquery"),
  FORWARD_PATH("forwardPath", "forwardpath"),
  GONE_URL("goneUrl", "goneurl"),
  EXTERNAL_ID("externalId", "externalid"),
  WATCH("watch", "watch"),
  TEAM("team", "team"),
  PERMANENT("permanent", "permanent"),
  RULES("rules", "rules"),
  SPLIT("split", "split"),
  OWNER("owner", "owner");

  static final List<Field> DATES = List.of(CREATED, STARTS, EXPIRES);

  /** These can turn a link off, so every column of theirs is read. */
  static final List<Field> SWITCHES = List.of(PASSWORD, BANNED, ENABLED, STATE);

  public final String apiName;
  private final String names;

  Field(String apiName, String names) {
    this.apiName = apiName;
    this.names = names;
  }

  List<String> names() {
    return List.of(names.split(" "));
  }
}
