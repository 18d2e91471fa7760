package shortlink.platform.json;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The values of a record by name, with those of its {@link Flat.Inline} parts among them. */
public final class Records {
  private record Part(String name, Type type, Method accessor, boolean inline) {}

  private record Shape(List<Part> parts, Constructor<?> constructor) {}

  private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();

  private Records() {}

  public static Map<String, Type> types(Class<?> record) {
    var types = new LinkedHashMap<String, Type>();
    for (Part part : shape(record).parts()) {
      types.putAll(
          part.inline() ? types((Class<?>) part.type()) : Map.of(part.name(), part.type()));
    }
    return types;
  }

  public static Map<String, @Nullable Object> values(Object record) {
    var values = new LinkedHashMap<String, @Nullable Object>();
    forEach(record, values::put);
    return values;
  }

  /** Gives the value for a component of that name and type. */
  @FunctionalInterface
  public interface Source {
    @Nullable Object get(String name, Type type);
  }

  /** Where {@code source} gives null, a flag becomes false and a list empty. */
  public static <R> R build(Class<R> record, Source source) {
    Shape shape = shape(record);
    var arguments = new ArrayList<@Nullable Object>();
    for (Part part : shape.parts()) {
      Object value =
          part.inline()
              ? build((Class<?>) part.type(), source)
              : source.get(part.name(), part.type());
      arguments.add(value != null ? value : unset(part.accessor().getReturnType()));
    }
    return record.cast(call(() -> shape.constructor().newInstance(arguments.toArray())));
  }

  private static @Nullable Object unset(Class<?> type) {
    return type == List.class ? List.of() : type == boolean.class ? Boolean.FALSE : null;
  }

  public static void forEach(Object record, BiConsumer<String, @Nullable Object> action) {
    for (Part part : shape(record.getClass()).parts()) {
      Object value = call(() -> part.accessor().invoke(record));
      if (!part.inline()) {
        action.accept(part.name(), value);
      } else if (value instanceof Map<?, ?> map) {
        map.forEach((name, inner) -> action.accept(name.toString(), inner));
      } else {
        forEach(value, action);
      }
    }
  }

  private static Shape shape(Class<?> record) {
    return SHAPES.computeIfAbsent(
        record,
        type -> {
          RecordComponent[] parts = type.getRecordComponents();
          Class<?>[] types =
              Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new);
          return new Shape(
              Arrays.stream(parts)
                  .map(
                      part ->
                          new Part(
                              part.getName(),
                              part.getGenericType(),
                              accessible(part.getAccessor()),
                              part.isAnnotationPresent(Flat.Inline.class)))
                  .toList(),
              call(() -> accessible(type.getDeclaredConstructor(types))));
        });
  }

  static <T> T call(Callable<T> reflection) {
    try {
      return reflection.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static <T extends AccessibleObject> T accessible(T member) {
    member.setAccessible(true);
    return member;
  }
}
