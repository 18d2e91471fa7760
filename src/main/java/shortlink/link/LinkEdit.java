package shortlink.link;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.account.PasswordHash;
import shortlink.link.model.FieldInput;
import shortlink.link.model.FieldValues;
import shortlink.link.model.JsonFields;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.TagNames;
import shortlink.link.model.TargetCheck;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetMove;
import shortlink.url.TargetUrl;

/**
 * The fields that a user wants to set, as they gave them. A field that is not named keeps its
 * value. Values are checked when the edit is applied to a link.
 */
public final class LinkEdit {
  public static final int MAX_PASSWORD_LENGTH = 200;

  /** The names that {@link #fromJson} reads. */
  public static final List<String> FIELDS =
      Stream.concat(
              LinkField.SHOWN.stream().map(LinkField::name), Stream.of("password", "owner", "team"))
          .toList();

  private final FieldValues values;
  private @Nullable UnaryOperator<List<String>> tagChange;
  private @Nullable TargetMove move;
  private @Nullable String owner;
  private boolean disowns;
  private @Nullable String team;

  public LinkEdit() {
    this(new FieldValues());
  }

  private LinkEdit(FieldValues values) {
    this.values = values;
  }

  /** An absent field stays, and {@code null} resets it. */
  public static LinkEdit fromJson(JsonInput json) {
    var edit = new LinkEdit();
    var input = new JsonFields(json);
    for (LinkField<?> field : LinkField.SHOWN) {
      if (json.has(field.name())) {
        edit.read(field, input);
      }
    }
    if (json.has("targetUrl")) {
      // Unlike the others, it has no initial value for null to reset it to.
      edit.targetUrl(json.requiredString("targetUrl"));
    }
    if (json.has("password")) {
      edit.password(json.string("password"));
    }
    if (json.has("team")) {
      edit.team(Objects.toString(json.string("team"), Team.OWN));
    }
    return edit.owner(json.string("owner"));
  }

  /**
   * As {@link #fromJson}, but an absent field is reset too, unless it is the password, owner or
   * team.
   */
  public static LinkEdit replacing(JsonInput json) {
    json.requiredString("targetUrl");
    LinkEdit edit = fromJson(json);
    LinkField.SHOWN.stream()
        .filter(field -> !json.has(field.name()))
        .forEach(field -> edit.set(field, null));
    return edit;
  }

  /** The edit that gives a link exactly those fields. */
  public static LinkEdit to(LinkFields fields) {
    return new LinkEdit(FieldValues.of(fields));
  }

  /** Null resets the field. */
  public <T> LinkEdit set(LinkField<T> field, @Nullable T value) {
    values.set(field, value);
    return this;
  }

  public <T> LinkEdit read(LinkField<T> field, FieldInput input) {
    return set(field, field.read(input));
  }

  public LinkEdit targetUrl(String typed) {
    return set(LinkField.TARGET_URL, new TargetUrl(typed));
  }

  public LinkEdit tags(List<String> typed) {
    return set(LinkField.TAGS, typed);
  }

  /**
   * For adding, renaming or removing a tag across links whose other tags differ. It comes after
   * {@link #tags}.
   */
  public LinkEdit changeTags(UnaryOperator<List<String>> change) {
    tagChange = change;
    return this;
  }

  public LinkEdit addAndRemoveTags(List<String> added, List<String> removed) {
    List<String> gone = TagNames.check(removed);
    List<String> gained = TagNames.check(added);
    return changeTags(
        old ->
            Stream.concat(old.stream().filter(tag -> !gone.contains(tag)), gained.stream())
                .toList());
  }

  /** It moves every URL that the link has, before any field is set. */
  public LinkEdit moveTargets(TargetMove wanted) {
    move = wanted;
    return this;
  }

  public Optional<TargetMove> move() {
    return Optional.ofNullable(move);
  }

  /** Checks and hashes at once, so that the slow hash never runs inside a transaction. */
  public LinkEdit password(@Nullable String typed) {
    if (typed != null && (typed.isEmpty() || typed.length() > MAX_PASSWORD_LENGTH)) {
      throw Problem.invalid(
          "password", "Use 1 to " + MAX_PASSWORD_LENGTH + " characters, or none.");
    }
    return set(LinkField.PASSWORD_HASH, typed == null ? null : PasswordHash.of(typed).stored());
  }

  /** Hands the link to the user of that name, which only an admin may do. Null leaves it. */
  public LinkEdit owner(@Nullable String name) {
    owner = name;
    return this;
  }

  /** Leaves the link without an owner, which only the undo of a change of owner asks for. */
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
            values.fields().stream().map(LinkField::name),
            Stream.of(
                owner == null ? "" : "owner",
                team == null ? "" : "team",
                tagChange == null ? "" : "tags",
                move == null ? "" : "moveTargets"))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /** Refuses values that no link could have, before a job tries them on every link. */
  public void check(TargetPolicy targetPolicy) {
    move().ifPresent(wanted -> targetPolicy.check("moveTargets.to", wanted.to().text()));
    apply(new FieldValues(), (field, target) -> targetPolicy.check(field, target.text()));
  }

  @Nullable String ownerName() {
    return owner;
  }

  /** The checked fields that result. {@code old} is null for a new link. */
  LinkFields applyTo(@Nullable LinkFields old, TargetPolicy targetPolicy) {
    FieldValues next = old == null ? new FieldValues() : FieldValues.of(old);
    // A target that the link already has passes, so that one on a blocked host can be tidied up.
    List<TargetUrl> known = old == null ? List.of() : old.urls();
    apply(
        next,
        (field, target) ->
            known.contains(target) ? target : targetPolicy.check(field, target.text()));
    return next.toFields().check();
  }

  private void apply(FieldValues next, TargetCheck targets) {
    move()
        .ifPresent(
            wanted ->
                LinkField.ALL.forEach(
                    field ->
                        move(field, next, (name, url) -> targets.apply(name, wanted.apply(url)))));
    values.fields().forEach(field -> apply(field, next, targets));
    if (tagChange != null) {
      next.set(LinkField.TAGS, TagNames.check(tagChange.apply(next.require(LinkField.TAGS))));
    }
  }

  private <T> void apply(LinkField<T> field, FieldValues next, TargetCheck targets) {
    next.set(field, field.check(values.get(field), targets));
  }

  private static <T> void move(LinkField<T> field, FieldValues next, TargetCheck moved) {
    T value = next.get(field);
    if (value != null && field.type().urls(value).findAny().isPresent()) {
      next.set(field, field.check(value, moved));
    }
  }
}
