/**
 * Teams and their members, as admins and managers change them. What a role allows is decided in
 * {@link shortlink.access.Actor}.
 */
package shortlink.team;
