/**
 * Subscriptions to what happens to links, read as a feed or delivered as webhooks. {@link
 * shortlink.event.EventLog} explains why each event is there exactly once.
 */
package shortlink.event;
