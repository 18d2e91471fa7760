package shortlink.account.oidc;

import java.util.Set;

/**
 * A person as the provider describes them.
 *
 * @param name only a suggestion for a new account's name, which may be any text
 * @param claimNames all that came, for an admin who wonders why the groups did not
 */
public record Identity(
    String issuer, String subject, String name, Set<String> groups, Set<String> claimNames) {}
