package shortlink.dashboard;

import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.audit.AuditLog;
import shortlink.dashboard.web.Formats;

/**
 * An entry of the audit log in words. The log is kept for good, so an action or a detail that has
 * no words here is still shown, by its name.
 *
 * @param did what follows {@code who}, to the end of the sentence
 * @param more further sentences, for the details that the first one leaves out
 */
public record AuditSentence(String who, String did, String more) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

  static AuditSentence of(AuditLog.Entry entry, Function<Instant, String> time) {
    var details = new TreeMap<>(entry.details());
    details.values().removeIf(JsonValue.NULL::equals);
    // A detail that the first sentence takes is not said again.
    String did =
        PLACEHOLDER
            .matcher(template(entry))
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1).equals("subject")
                            ? subject(entry)
                            : phrase(found.group(1), details.remove(found.group(1)))));
    String more =
        details.entrySet().stream()
            .map(detail -> sentence(detail.getKey(), detail.getValue(), time))
            .filter(sentence -> !sentence.isEmpty())
            .collect(Collectors.joining(" "));
    String nobody = entry.action().equals("user.sign-in-failed") ? "Someone" : "The service";
    return new AuditSentence(Objects.requireNonNullElse(entry.actor(), nobody), did + ".", more);
  }

  private static String template(AuditLog.Entry entry) {
    return switch (entry.action()) {
      case "user.added" -> "added the user {subject} as {role}";
      case "user.changed" ->
          entry.subject().equals(entry.actor())
              ? "changed their own account"
              : "changed the user {subject}";
      case "user.banned" -> "banned the user {subject} and their links";
      case "user.removed" -> "removed the user {subject}";
      case "user.signed-in" -> "signed in";
      case "user.signed-out" -> "signed out";
      case "user.sign-in-failed" ->
          entry.subject().isEmpty()
              ? "failed to sign in under an unknown name"
              : "failed to sign in as {subject}";
      case "second-factor.added" -> "set up a second factor";
      case "second-factor.replaced" -> "replaced their second factor";
      case "second-factor.removed" -> "removed their second factor";
      case "second-factor.cleared" -> "cleared the second factor of {subject}";
      case "second-factor.recovery-codes-renewed" -> "made new recovery codes";
      case "second-factor.recovery-code-used" -> "used a recovery code";
      case "second-factor.code-refused" -> "gave a wrong one-time code";
      case "invitation.created" -> "invited {subject} as {role}";
      case "invitation.revoked" -> "revoked the invitation of {subject}";
      case "invitation.accepted" -> "accepted an invitation from {createdBy}, as {role}";
      case "password-reset.created" -> "made a reset link for {subject}";
      case "password-reset.revoked" -> "revoked the reset link of {subject}";
      case "password-reset.accepted" -> "used a reset link from {createdBy}";
      case "key.created" -> "created the API key “{subject}”";
      case "key.revoked" -> "revoked the API key “{subject}”";
      case "team.added" -> "added the team {subject}";
      case "team.changed" -> "changed the single sign-on group of the team {subject}";
      case "team.removed" -> "removed the team {subject}";
      case "team.member-set" -> "made {user} {role} in the team {subject}";
      case "team.member-removed" -> "removed {user} from the team {subject}";
      case "domain.added" -> "added the domain {subject}";
      case "domain.changed" -> "changed the domain {subject}";
      case "domain.removed" -> "removed the domain {subject}";
      case "host.blocked" -> "blocked the host {subject}";
      case "host.unblocked" -> "unblocked the host {subject}";
      case "link.banned" -> "banned the link {subject}";
      case "link.unbanned" -> "lifted the ban of the link {subject}";
      case "link.erased" -> "erased the link {subject}";
      case "link.checked" -> "checked the target of the link {subject}";
      case "tag.renamed" -> "renamed a tag";
      case "tag.removed" -> "removed a tag from its links";
      case "bulk.create" -> "sent a batch of {items} to create";
      case "bulk.edit" -> "edited {links}";
      case "bulk.delete" -> "deleted {links}";
      case "bulk.restore" -> "restored {links}";
      case "bulk.undo" -> "undid a change to {links}";
      case "bulk.hand-over" -> "handed the links of {subject} over to {to}";
      case "import.started" ->
          entry.details().containsKey("visits")
              ? "started an import of {visits}"
              : "started an import of {rows}";
      case "export.started" -> "downloaded " + download(entry.subject());
      case "subscription.created" -> "made the subscription {subject}, for links that are {types}";
      case "subscription.changed" -> "changed the receiver of the webhook {subject}";
      case "subscription.tested" -> "sent a test event to the webhook {subject}";
      case "subscription.resent" -> "sent an event again to the webhook {subject}";
      case "subscription.rotated" -> "made a new secret for the webhook {subject}";
      case "subscription.paused" -> "paused the webhook {subject}";
      case "subscription.resumed" -> "resumed the webhook {subject}";
      case "subscription.skipped" -> "skipped an event of the webhook {subject}";
      case "subscription.ended" -> "ended the subscription {subject}";
      case "subscription.deleted" -> "deleted the subscription {subject}";
      case "report.shared" -> "shared report number {subject}";
      case "report.revoked" -> "stopped sharing report number {subject}";
      default -> "did “" + entry.action() + "” to {subject}";
    };
  }

  private static String download(String subject) {
    return switch (subject) {
      case "audit" -> "the audit log";
      case "statistics" -> "a link’s statistics";
      case "report" -> "a report";
      case "qr-codes" -> "QR codes";
      case "static-site" -> "links as a static site";
      default -> "{subject}";
    };
  }

  private static String subject(AuditLog.Entry entry) {
    if (entry.action().startsWith("subscription.")) {
      return SubscriptionsPage.shortId(entry.subject());
    }
    return entry.action().startsWith("link.") ? Formats.readable(entry.subject()) : entry.subject();
  }

  /** A detail as a part of a sentence. */
  private static String phrase(String name, @Nullable JsonValue value) {
    return switch (value) {
      case null -> "(not recorded)";
      case JsonNumber number when name.matches("links|items|rows|visits") ->
          Formats.count(
              number.longValue(),
              name.equals("items") ? "link" : name.substring(0, name.length() - 1));
      case JsonArray list ->
          list.stream().map(item -> phrase(name, item)).collect(Collectors.joining(", "));
      case JsonString text ->
          switch (name) {
            case "role" ->
                (text.getString().matches("[aeiou].*") ? "an " : "a ") + text.getString();
            case "fields", "filters" ->
                Formats.inWords(text.getString()).toLowerCase(Locale.ROOT).replace("url", "URL");
            case "link" -> Formats.readable(text.getString());
            case "types" -> text.getString().replace("link.", "");
            default -> text.getString();
          };
      default -> value.toString();
    };
  }

  /** A detail as a sentence of its own, which is empty if it says nothing. */
  private static String sentence(String name, JsonValue value, Function<Instant, String> time) {
    String text = phrase(name, value);
    boolean yes = value.equals(JsonValue.TRUE);
    return switch (name) {
      case "role" -> "They are " + text + ".";
      case "enabled" -> yes ? "They were enabled." : "They were disabled.";
      case "passwordSet" -> "A new password was set.";
      case "secondFactor" -> "Their second factor was cleared.";
      case "singleSignOn" ->
          yes ? "They were linked to single sign-on." : "They were unlinked from single sign-on.";
      case "lapsed" -> yes ? "Their access lapsed." : "Their access is no longer lapsed.";
      case "otherBrowsers" -> "This was for their other browsers.";
      case "via" ->
          switch (text) {
            case "password" -> "They used their password.";
            case "invitation" -> "They used a one-time link.";
            case "provider" -> "They used single sign-on.";
            case "group" -> "This follows from their single sign-on groups.";
            default -> "This was done through " + text + ".";
          };
      case "count" -> text.equals("1") ? "" : "That happened " + text + " times within the hour.";
      case "id" -> "It has the number " + text + ".";
      case "owner" -> "It is for the user " + text + ".";
      case "team" ->
          text.equals(Team.OWN) ? "It is for their own links." : "It is for the team " + text + ".";
      case "link", "domain" -> "It is for " + text + ".";
      case "byTag" -> "It is for one tag.";
      case "readOnly" -> yes ? "It can only read." : "";
      case "expiresAt" -> "It was set to expire on " + time.apply(Instant.parse(text)) + ".";
      case "group" -> "Its group is " + text + ".";
      case "teams" ->
          text.isEmpty() ? "It is open to everyone." : "It is reserved for " + text + ".";
      case "fields" -> text.isEmpty() ? "" : "The change was to: " + text + ".";
      case "filters" -> text.isEmpty() ? "" : "They were chosen by: " + text + ".";
      case "filtered" -> yes ? "A filter chose the links." : "";
      case "host" -> "It sends to " + text + ".";
      case "notice" -> text;
      case "job" -> "";
      default ->
          Formats.inWords(name)
              + ": "
              + (yes ? "yes" : value.equals(JsonValue.FALSE) ? "no" : text)
              + ".";
    };
  }
}
