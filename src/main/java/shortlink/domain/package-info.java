/**
 * The hosts that short links are served on. Each node holds them all. Changing one touches its
 * links, so that is done by {@code shortlink.domainadmin.DomainEdits}.
 */
package shortlink.domain;
