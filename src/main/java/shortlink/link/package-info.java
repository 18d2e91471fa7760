/**
 * Finds links, and holds the rules of every write to one. Changes are announced as CDI events, so
 * this package does not know that a cache exists.
 */
package shortlink.link;
