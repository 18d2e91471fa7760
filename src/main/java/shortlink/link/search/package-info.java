/**
 * Finds and counts the links that a user may see, for both APIs and the dashboard. A {@link
 * shortlink.link.search.LinkFilter} says which, and {@link shortlink.link.search.LinkQuery} turns
 * it into SQL.
 */
package shortlink.link.search;
