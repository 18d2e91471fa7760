package shortlink.link.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Json;
import shortlink.url.TargetUrl;

/**
 * A field that a link's owner can edit. The API, the form, imports, the history, search and erasure
 * all work from these constants. {@code docs/developing/extending.md} says how to add one.
 */
public final class LinkField<T> {
  /** What other code must know about a field, beyond its type. */
  public enum Trait {
    /** It can turn a visitor away. A link is reused for a request only if these are equal. */
    RESTRICTS_ACCESS,
    /** A permanent link cannot have it, since browsers would keep one answer. */
    NEVER_PERMANENT,
    /** A search looks in it. Stored links need a migration that renews their search text. */
    SEARCHED,
    /** No visit depends on it, so an import keeps a link whose cell for it is unreadable. */
    DESCRIPTIVE
  }

  private static final List<LinkField<?>> DECLARED = new ArrayList<>();

  public static final LinkField<TargetUrl> TARGET_URL =
      new LinkField<>(
          "targetUrl", "Target", new FieldType.Url(), null, link -> link.policy().targetUrl());
  public static final LinkField<Boolean> ENABLED =
      new LinkField<>(
          "enabled",
          "Enabled",
          new FieldType.Flag(),
          true,
          link -> link.policy().limits().enabled(),
          Trait.RESTRICTS_ACCESS);
  public static final LinkField<Instant> STARTS_AT =
      new LinkField<>(
          "startsAt",
          "Starts",
          new FieldType.Time(),
          null,
          link -> link.policy().limits().startsAt(),
          Trait.RESTRICTS_ACCESS);
  public static final LinkField<Instant> EXPIRES_AT =
      new LinkField<>(
          "expiresAt",
          "Expires",
          new FieldType.Time(),
          null,
          link -> link.policy().limits().expiresAt(),
          Trait.RESTRICTS_ACCESS,
          Trait.NEVER_PERMANENT);
  public static final LinkField<Long> MAX_CLICKS =
      new LinkField<>(
          "maxClicks",
          "Click limit",
          new FieldType.Limit(),
          null,
          link -> link.policy().limits().maxClicks(),
          Trait.RESTRICTS_ACCESS,
          Trait.NEVER_PERMANENT);
  public static final LinkField<String> PASSWORD_HASH =
      new LinkField<>(
          "passwordHash",
          "Password",
          new FieldType.Identifier(),
          null,
          link -> link.policy().limits().passwordHash(),
          Trait.RESTRICTS_ACCESS,
          Trait.NEVER_PERMANENT);
  public static final LinkField<Boolean> FORWARD_QUERY =
      new LinkField<>(
          "forwardQuery",
          "Forward the query",
          new FieldType.Flag(),
          false,
          link -> link.policy().forwardQuery());
  public static final LinkField<Boolean> REPLACE_QUERY =
      new LinkField<>(
          "replaceQuery",
          "Replace parameters",
          new FieldType.Flag(),
          false,
          link -> link.policy().replaceQuery());
  public static final LinkField<Boolean> FORWARD_PATH =
      new LinkField<>(
          "forwardPath",
          "Forward the path",
          new FieldType.Flag(),
          false,
          link -> link.policy().forwardPath());
  public static final LinkField<Boolean> PERMANENT =
      new LinkField<>(
          "permanent", "Permanent", new FieldType.Flag(), false, link -> link.policy().permanent());
  public static final LinkField<List<Rule>> RULES =
      new LinkField<>(
          "rules",
          "Rules",
          new FieldType.Branches<>(Rule::fromJson),
          List.of(),
          link -> link.policy().rules(),
          Trait.NEVER_PERMANENT);
  public static final LinkField<List<SplitTarget>> SPLIT =
      new LinkField<>(
          "split",
          "Split",
          new FieldType.Branches<>(SplitTarget::fromJson),
          List.of(),
          link -> link.policy().split(),
          Trait.NEVER_PERMANENT);
  public static final LinkField<TargetUrl> GONE_URL =
      new LinkField<>(
          "goneUrl",
          "Afterwards, go to",
          new FieldType.Url(),
          null,
          link -> link.policy().goneUrl());
  public static final LinkField<String> TITLE =
      new LinkField<>(
          "title",
          "Title",
          new FieldType.Prose(FieldType.MAX_TEXT_LENGTH, false),
          null,
          LinkFields::title,
          Trait.SEARCHED,
          Trait.DESCRIPTIVE);
  public static final LinkField<List<String>> TAGS =
      new LinkField<>(
          "tags",
          "Tags",
          new FieldType.TagList(),
          List.of(),
          LinkFields::tags,
          Trait.SEARCHED,
          Trait.DESCRIPTIVE);
  public static final LinkField<String> EXTERNAL_ID =
      new LinkField<>(
          "externalId",
          "External id",
          new FieldType.Identifier(),
          null,
          LinkFields::externalId,
          Trait.SEARCHED,
          Trait.DESCRIPTIVE);
  public static final LinkField<Boolean> WATCH =
      new LinkField<>(
          "watch",
          "Watch the target",
          new FieldType.Flag(),
          false,
          LinkFields::watch,
          Trait.DESCRIPTIVE);

  public static final LinkField<String> NOTE =
      new LinkField<>(
          "note",
          "Note",
          new FieldType.Prose(2_000, true),
          null,
          LinkFields::note,
          Trait.SEARCHED,
          Trait.DESCRIPTIVE);

  public static final List<LinkField<?>> ALL = List.copyOf(DECLARED);

  /** All but the password's hash, which is neither shown nor taken from outside. */
  public static final List<LinkField<?>> SHOWN =
      ALL.stream().filter(field -> field != PASSWORD_HASH).toList();

  private final String name;
  private final String label;
  private final FieldType<T> type;
  private final @Nullable T initial;
  private final Function<LinkFields, @Nullable T> getter;
  private final Set<Trait> traits;

  private LinkField(
      String name,
      String label,
      FieldType<T> type,
      @Nullable T initial,
      Function<LinkFields, @Nullable T> getter,
      Trait... traits) {
    this.name = name;
    this.label = label;
    this.type = type;
    this.initial = initial;
    this.getter = getter;
    this.traits = Set.of(traits);
    DECLARED.add(this);
  }

  public static List<LinkField<?>> with(Trait trait) {
    return ALL.stream().filter(field -> field.is(trait)).toList();
  }

  /** In the API, the form and the export. */
  public String name() {
    return name;
  }

  public String column() {
    return Json.column(name);
  }

  public String label() {
    return label;
  }

  public FieldType<T> type() {
    return type;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The value of a new link, and of a field that is reset. */
  public @Nullable T initial() {
    return initial;
  }

  public @Nullable T valueIn(LinkFields fields) {
    return getter.apply(fields);
  }

  public boolean isSetIn(LinkFields fields) {
    return !Objects.equals(valueIn(fields), initial);
  }

  public Stream<TargetUrl> urlsIn(LinkFields fields) {
    return Stream.ofNullable(valueIn(fields)).flatMap(type::urls);
  }

  /** Unchecked, and null if the input has no value. */
  public @Nullable T read(FieldInput input) {
    return type.read(input, name);
  }

  public @Nullable T check(@Nullable T value, TargetCheck targets) {
    return value == null ? null : type.check(name, value, targets);
  }

  @Override
  public String toString() {
    return name;
  }
}
