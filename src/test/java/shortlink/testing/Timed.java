package shortlink.testing;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/** A {@link Slow} test that checks deadlines, and so runs while no other does. */
@Slow
@Tag("timed")
@Retention(RetentionPolicy.RUNTIME)
public @interface Timed {}
