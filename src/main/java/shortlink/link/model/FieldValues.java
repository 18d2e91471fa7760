package shortlink.link.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shortlink.url.TargetUrl;

/** Values for some of a link's fields. A field without one has its initial value. */
public final class FieldValues {
  private final Map<LinkField<?>, @Nullable Object> values = new LinkedHashMap<>();

  public static FieldValues of(LinkFields fields) {
    var values = new FieldValues();
    LinkField.ALL.forEach(field -> values.copy(field, fields));
    return values;
  }

  /** Null resets the field. */
  public <T> FieldValues set(LinkField<T> field, @Nullable T value) {
    values.put(field, value);
    return this;
  }

  @SuppressWarnings("unchecked") // Only set adds a value, and it is of the field's type.
  public <T> @Nullable T get(LinkField<T> field) {
    T value = (T) values.get(field);
    return value == null ? field.initial() : value;
  }

  /** Those that were set, in that order. */
  public Set<LinkField<?>> fields() {
    return Collections.unmodifiableSet(values.keySet());
  }

  public LinkFields toFields() {
    TargetUrl target = get(LinkField.TARGET_URL);
    if (target == null) {
      throw TargetUrl.refuse("The target is empty. Give the URL that the link should lead to.");
    }
    return new LinkFields(
        new RedirectPolicy(
            target,
            new Limits(
                require(LinkField.ENABLED),
                get(LinkField.STARTS_AT),
                get(LinkField.EXPIRES_AT),
                get(LinkField.MAX_CLICKS),
                get(LinkField.PASSWORD_HASH)),
            require(LinkField.FORWARD_QUERY),
            require(LinkField.REPLACE_QUERY),
            require(LinkField.FORWARD_PATH),
            require(LinkField.PERMANENT),
            require(LinkField.RULES),
            require(LinkField.SPLIT),
            get(LinkField.GONE_URL)),
        get(LinkField.TITLE),
        require(LinkField.TAGS),
        get(LinkField.EXTERNAL_ID),
        require(LinkField.WATCH),
        get(LinkField.NOTE));
  }

  /** For a field whose initial value is not null. */
  public <T> T require(LinkField<T> field) {
    return Objects.requireNonNull(get(field), field.name());
  }

  private <T> void copy(LinkField<T> field, LinkFields from) {
    set(field, field.valueIn(from));
  }
}
