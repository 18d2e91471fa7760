package shortlink.platform.jobs;

/**
 * The CDI event of a start. It is fired once the schema is current, and before the first request.
 */
public record NodeStarted() {}
