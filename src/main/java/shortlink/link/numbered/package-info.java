/**
 * Lists that are paged by number and come with their totals, as Shlink's API has them. They take
 * longer the more links there are, so nothing else uses them.
 */
package shortlink.link.numbered;
