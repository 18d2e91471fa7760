/**
 * The expected failures: a refusal that a user can act on, and a start that an operator must mend.
 */
package shortlink.platform.problem;
