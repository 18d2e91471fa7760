package shortlink.account.oidc;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Text;

/** What the provider has said about a person, by the name of each claim. */
record Claims(Map<String, Object> values) {
  private static final int MAX_SUBJECT_LENGTH = 255;

  /** Whether the claims hold the groups, or say that the provider withholds them. */
  boolean answerFor(String groupsClaim) {
    return values.get(groupsClaim) != null || withhold(groupsClaim);
  }

  /** Adds what the ID token lacks. */
  Claims withUserInfo(Map<String, Object> userInfo) {
    if (!subject().equals(userInfo.get("sub"))) {
      throw Provider.refused("Its UserInfo is about someone else than its ID token");
    }
    var all = new HashMap<>(values);
    userInfo.forEach(all::putIfAbsent);
    return new Claims(all);
  }

  Identity identity(Settings.Oidc config) {
    String name =
        Stream.of("preferred_username", "name")
            .map(values::get)
            .filter(String.class::isInstance)
            .map(String.class::cast)
            .findFirst()
            .orElse("");
    return new Identity(
        config.issuer(),
        subject(),
        name,
        groups(config.groupsClaim()),
        new TreeSet<>(values.keySet()));
  }

  private String subject() {
    if (values.get("sub") instanceof String subject
        && subject.length() <= MAX_SUBJECT_LENGTH
        && !Text.hasControl(subject)) {
      return subject;
    }
    throw Provider.refused("Its ID token has no usable subject");
  }

  /** A missing claim means no groups, which is how Keycloak and Entra say so. */
  private Set<String> groups(String groupsClaim) {
    Object claim = values.get(groupsClaim);
    if (claim == null && withhold(groupsClaim)) {
      throw new Problem(
          403,
          "too-many-groups",
          "You are in too many groups for the provider to list them, so nothing was changed. Ask your admin to have it send only the groups that this service uses.");
    }
    return (claim instanceof List<?> list ? list.stream() : Stream.ofNullable(claim))
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .filter(group -> !Text.hasControl(group))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Past 200 groups, Entra sends one of these two claims in their place. */
  private boolean withhold(String groupsClaim) {
    return (values.get("_claim_names") instanceof Map<?, ?> elsewhere
            && elsewhere.containsKey(groupsClaim))
        || (groupsClaim.equals("groups") && values.containsKey("hasgroups"));
  }
}
