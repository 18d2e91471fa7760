/**
 * Requests links' targets, to fill in titles and to notice when a target dies. Nothing here runs
 * unless {@code SHORTLINK_FETCH_TARGETS} is set, and nothing here changes what a visitor gets.
 */
package shortlink.watch;
