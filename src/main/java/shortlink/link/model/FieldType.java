package shortlink.link.model;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;
import shortlink.url.TargetUrl;

/** All that depends on the type of a {@link LinkField}: how it is read, checked and described. */
public sealed interface FieldType<T> {
  int MAX_TEXT_LENGTH = 500;
  int MAX_BRANCHES = 50;

  @Nullable T read(FieldInput input, String name);

  /** The value in its stored spelling, or null if it amounts to none. */
  default @Nullable T check(String name, T value, TargetCheck targets) {
    return value;
  }

  /** For people. {@code times} writes a time in their zone. */
  default String describe(T value, Function<Instant, String> times) {
    return value.toString();
  }

  default Stream<TargetUrl> urls(T value) {
    return Stream.empty();
  }

  /**
   * Whether a user's words can be in it. Such a field is erased, and counts towards a link's size.
   */
  default boolean holdsText() {
    return true;
  }

  record Flag() implements FieldType<Boolean> {
    @Override
    public @Nullable Boolean read(FieldInput input, String name) {
      return input.flag(name);
    }

    @Override
    public String describe(Boolean value, Function<Instant, String> times) {
      return value ? "yes" : "no";
    }

    @Override
    public boolean holdsText() {
      return false;
    }
  }

  record Time() implements FieldType<Instant> {
    @Override
    public @Nullable Instant read(FieldInput input, String name) {
      return input.time(name);
    }

    @Override
    public String describe(Instant value, Function<Instant, String> times) {
      return times.apply(value);
    }

    @Override
    public boolean holdsText() {
      return false;
    }
  }

  /** A whole number of 1 or more. */
  record Limit() implements FieldType<Long> {
    @Override
    public @Nullable Long read(FieldInput input, String name) {
      return input.number(name);
    }

    @Override
    public Long check(String name, Long value, TargetCheck targets) {
      if (value < 1) {
        throw Problem.invalid(name, "Use a limit of 1 or more, or none.");
      }
      return value;
    }

    @Override
    public boolean holdsText() {
      return false;
    }
  }

  /** One line that programs compare, and which is therefore never cut. */
  record Identifier() implements FieldType<String> {
    @Override
    public @Nullable String read(FieldInput input, String name) {
      return input.text(name);
    }

    @Override
    public @Nullable String check(String name, String value, TargetCheck targets) {
      return value.isBlank() ? null : Text.line(name, value, MAX_TEXT_LENGTH);
    }
  }

  /** Text that people read, of at most {@code limit} characters. */
  record Prose(int limit, boolean severalLines) implements FieldType<String> {
    @Override
    public @Nullable String read(FieldInput input, String name) {
      return input.prose(name, this);
    }

    @Override
    public @Nullable String check(String name, String value, TargetCheck targets) {
      if (value.isBlank()) {
        return null;
      }
      return severalLines ? Text.lines(name, value, limit) : Text.line(name, value, limit);
    }
  }

  record Url() implements FieldType<TargetUrl> {
    @Override
    public @Nullable TargetUrl read(FieldInput input, String name) {
      String typed = input.url(name);
      return typed == null ? null : new TargetUrl(typed);
    }

    @Override
    public TargetUrl check(String name, TargetUrl value, TargetCheck targets) {
      return targets.apply(name, value);
    }

    @Override
    public Stream<TargetUrl> urls(TargetUrl value) {
      return Stream.of(value);
    }
  }

  record TagList() implements FieldType<List<String>> {
    @Override
    public List<String> read(FieldInput input, String name) {
      return input.strings(name);
    }

    @Override
    public List<String> check(String name, List<String> value, TargetCheck targets) {
      return TagNames.check(value);
    }

    @Override
    public String describe(List<String> value, Function<Instant, String> times) {
      return String.join(", ", value);
    }
  }

  record Branches<B extends Branch<B>>(Function<JsonInput, B> reader)
      implements FieldType<List<B>> {
    @Override
    public List<B> read(FieldInput input, String name) {
      return input.objects(name).stream().map(reader).toList();
    }

    @Override
    public List<B> check(String name, List<B> value, TargetCheck targets) {
      if (value.size() > MAX_BRANCHES) {
        throw Problem.invalid(name, "Use at most " + MAX_BRANCHES + ".");
      }
      var checked = new ArrayList<B>();
      for (B branch : value) {
        String item = name + "[" + checked.size() + "]";
        checked.add(branch.check(item, targets.apply(item + ".targetUrl", branch.targetUrl())));
      }
      return List.copyOf(checked);
    }

    @Override
    public String describe(List<B> value, Function<Instant, String> times) {
      return value.stream()
          .map(branch -> branch.describe(times) + " → " + branch.targetUrl())
          .collect(joining("\n"));
    }

    @Override
    public Stream<TargetUrl> urls(List<B> value) {
      return value.stream().map(Branch::targetUrl);
    }
  }
}
