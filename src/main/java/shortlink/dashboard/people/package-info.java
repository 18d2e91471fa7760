/** The pages for signing in, and for users, teams and their keys. */
package shortlink.dashboard.people;
