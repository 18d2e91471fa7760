package shortlink.account.oidc;

import java.util.Set;

/**
 * A person as a valid ID token describes them.
 *
 * @param name only a suggestion for a new account's name, which may be any text
 */
public record Identity(String issuer, String subject, String name, Set<String> groups) {}
