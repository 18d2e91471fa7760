package shortlink.link;

import java.lang.reflect.Type;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.account.PasswordHash;
import shortlink.link.model.LinkFields;
import shortlink.link.model.Rule;
import shortlink.link.model.SplitTarget;
import shortlink.platform.json.JsonInput;
import shortlink.platform.json.Records;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;
import shortlink.url.TargetUrl;

/**
 * The fields that a user wants to set, as they gave them. A field that is not named keeps its
 * value. Values are checked when the edit is applied to a link.
 */
public final class LinkEdit {
  public static final int MAX_TEXT_LENGTH = 500;
  public static final int MAX_BRANCHES = 50;
  public static final int MAX_PASSWORD_LENGTH = 200;

  /** The names that {@link #fromJson} reads. */
  public static final List<String> FIELDS =
      Stream.concat(
              LinkFields.TYPES.keySet().stream()
                  .map(name -> name.equals(LinkFields.PASSWORD_HASH) ? "password" : name),
              Stream.of("owner", "team"))
          .toList();

  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
  private UnaryOperator<List<String>> tagChange = UnaryOperator.identity();
  private boolean changesTags;
  private @Nullable String owner;
  private boolean disowns;
  private @Nullable String team;

  /** Written by hand, because an absent field stays while {@code null} resets it. */
  public static LinkEdit fromJson(JsonInput json) {
    var edit = new LinkEdit();
    for (String field : FIELDS.stream().filter(json::has).toList()) {
      switch (field) {
        case "targetUrl" -> edit.targetUrl(json.requiredString(field));
        case "tags" -> edit.tags(json.strings(field));
        case "password" -> edit.password(json.string(field));
        case "rules" -> edit.set(field, json.objects(field).stream().map(Rule::fromJson).toList());
        case "split" ->
            edit.set(field, json.objects(field).stream().map(SplitTarget::fromJson).toList());
        case "owner" -> edit.owner(json.string(field));
        case "team" -> edit.team(Objects.toString(json.string(field), Team.OWN));
        default -> edit.set(field, read(json, field));
      }
    }
    return edit;
  }

  private static @Nullable Object read(JsonInput json, String field) {
    Type type = typeOf(field);
    if (type == boolean.class) {
      return json.bool(field, LinkFields.DEFAULTS.containsKey(field));
    }
    return type == Instant.class
        ? json.time(field)
        : type == Long.class ? json.number(field) : json.string(field);
  }

  /** The edit that gives a link exactly those fields. */
  public static LinkEdit to(LinkFields fields) {
    var edit = new LinkEdit();
    Records.values(fields).forEach(edit::set);
    return edit.tags(fields.tags());
  }

  /**
   * Sets a field of {@link LinkFields} to a value of its type. A target may be given as typed text.
   */
  public LinkEdit set(String field, @Nullable Object value) {
    boolean typedTarget = typeOf(field) == TargetUrl.class && value instanceof String;
    values.put(field, typedTarget ? new TargetUrl(String.valueOf(value)) : value);
    return this;
  }

  public LinkEdit targetUrl(String typed) {
    return set("targetUrl", typed);
  }

  public LinkEdit tags(List<String> typed) {
    return changeTags(old -> typed);
  }

  /** For adding, renaming or removing a tag across links whose other tags differ. */
  public LinkEdit changeTags(UnaryOperator<List<String>> change) {
    changesTags = true;
    UnaryOperator<List<String>> before = tagChange;
    tagChange = old -> Tags.check(change.apply(before.apply(old)));
    return this;
  }

  public LinkEdit addAndRemoveTags(List<String> added, List<String> removed) {
    List<String> gone = Tags.check(removed);
    List<String> gained = Tags.check(added);
    return changeTags(
        old ->
            Stream.concat(old.stream().filter(tag -> !gone.contains(tag)), gained.stream())
                .toList());
  }

  /** Checks and hashes at once, so that the slow hash never runs inside a transaction. */
  public LinkEdit password(@Nullable String typed) {
    if (typed != null && (typed.isEmpty() || typed.length() > MAX_PASSWORD_LENGTH)) {
      throw Problem.invalid(
          "password", "Use 1 to " + MAX_PASSWORD_LENGTH + " characters, or none.");
    }
    return set(LinkFields.PASSWORD_HASH, typed == null ? null : PasswordHash.of(typed).stored());
  }

  /** Hands the link to the user of that name, which only an admin may do. Null leaves it. */
  public LinkEdit owner(@Nullable String name) {
    owner = name;
    return this;
  }

  /** Leaves the link without an owner, which only the undo of a hand-over asks for. */
  public LinkEdit disown() {
    disowns = true;
    return this;
  }

  boolean disowns() {
    return disowns;
  }

  /**
   * Moves the link to the team of that name or, with {@link Team#OWN}, out of its team. Null leaves
   * it.
   */
  public LinkEdit team(@Nullable String name) {
    team = name;
    return this;
  }

  @Nullable String teamName() {
    return team;
  }

  /** The names of the fields that are set, for the audit log. */
  public List<String> fieldNames() {
    return Stream.concat(
            values.keySet().stream(),
            Stream.of(
                owner == null ? "" : "owner",
                team == null ? "" : "team",
                changesTags ? "tags" : ""))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /** Refuses values that no link could have, before a job tries them on every link. */
  public void check(TargetPolicy targetPolicy) {
    values.forEach(
        (field, value) ->
            Optional.ofNullable(value)
                .ifPresent(
                    set ->
                        checked(
                            field, set, (at, target) -> targetPolicy.check(at, target.text()))));
    Tags.check(tagChange.apply(List.of()));
  }

  @Nullable String ownerName() {
    return owner;
  }

  /** The checked fields that result. {@code old} is null for a new link. */
  LinkFields applyTo(@Nullable LinkFields old, TargetPolicy targetPolicy) {
    Map<String, @Nullable Object> next =
        old == null ? new HashMap<>(LinkFields.DEFAULTS) : Records.values(old);
    // A target that the link already has passes, so that one on a blocked host can be tidied up.
    List<TargetUrl> known = old == null ? List.of() : old.policy().allUrls().toList();
    BiFunction<String, TargetUrl, TargetUrl> checkTarget =
        (field, target) ->
            known.contains(target) ? target : targetPolicy.check(field, target.text());
    values.forEach(
        (field, value) ->
            next.put(field, value == null ? null : checked(field, value, checkTarget)));
    next.put("tags", tagChange.apply(old == null ? List.of() : old.tags()));
    if (next.get("targetUrl") == null) {
      throw TargetUrl.refuse("The target is empty. Give the URL that the link should lead to.");
    }
    return Records.build(LinkFields.class, (field, type) -> next.get(field)).check();
  }

  private static @Nullable Object checked(
      String field, Object value, BiFunction<String, TargetUrl, TargetUrl> checkTarget) {
    return switch (value) {
      case TargetUrl target -> checkTarget.apply(field, target);
      case Rule rule ->
          rule.check(field, checkTarget.apply(field + ".targetUrl", rule.targetUrl()));
      case SplitTarget branch ->
          branch.check(field, checkTarget.apply(field + ".targetUrl", branch.targetUrl()));
      case String text -> text.isBlank() ? null : Text.line(field, text, MAX_TEXT_LENGTH);
      case Long limit when limit < 1 ->
          throw Problem.invalid(field, "Use a limit of 1 or more, or none.");
      case List<?> items when items.size() > MAX_BRANCHES ->
          throw Problem.invalid(field, "Use at most " + MAX_BRANCHES + ".");
      case List<?> items ->
          IntStream.range(0, items.size())
              .mapToObj(i -> checked(field + "[" + i + "]", items.get(i), checkTarget))
              .toList();
      default -> value;
    };
  }

  private static Type typeOf(String field) {
    return Objects.requireNonNull(LinkFields.TYPES.get(field), field);
  }
}
