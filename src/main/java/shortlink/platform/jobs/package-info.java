/**
 * Runs background jobs, each on a thread of its own, and raises an alarm for one that keeps
 * failing.
 */
package shortlink.platform.jobs;
