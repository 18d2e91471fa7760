/**
 * The slug that a visitor asks for, and the target where they land. What a user typed is checked by
 * their {@code parse} methods.
 */
package shortlink.url;
