/** The list of links, the pages about one link, and the form that they share. */
package shortlink.dashboard.links;
