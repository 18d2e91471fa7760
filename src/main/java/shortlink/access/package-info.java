/**
 * Who may do what. Every link belongs to a workspace, which is one user's own or a team's, and
 * {@link shortlink.access.Actor} alone decides what a request may do there.
 */
package shortlink.access;
