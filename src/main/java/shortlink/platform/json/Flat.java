package shortlink.platform.json;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A record that groups its values in Java but is one flat object in JSON, a table or a file. Each
 * component marked {@link Inline} stands for the values inside it.
 */
public interface Flat {
  /** Marks a component that is a record or a map. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.RECORD_COMPONENT)
  @interface Inline {}
}
