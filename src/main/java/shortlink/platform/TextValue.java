package shortlink.platform;

/**
 * A value that JSON holds as its {@code toString}. Reading it takes a constructor for that text.
 */
public interface TextValue {}
