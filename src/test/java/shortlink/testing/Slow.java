package shortlink.testing;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/**
 * Runs only under {@code ./shortlink test --all}, since it stops a node or a store, waits for long,
 * or needs an outside server.
 */
@Tag("slow")
@Retention(RetentionPolicy.RUNTIME)
public @interface Slow {}
