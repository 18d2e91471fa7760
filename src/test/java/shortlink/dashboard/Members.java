package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import shortlink.testing.Fixtures;
import shortlink.testing.Stores;

/** Members who sign in quickly. A stored hash names its own strength, and theirs is one round. */
final class Members {
  private Members() {}

  /** With the admin's password. Returns their key. */
  static String add(Stores stores, String name) {
    String key = stores.addMember(name);
    signInQuickly(stores, name);
    return key;
  }

  static void signInQuickly(Stores stores, String name) {
    stores.sql(
        "update app_user set password_hash = 'pbkdf2-sha256$1$salt$%s' where name = '%s'"
            .formatted(Fixtures.io(Members::oneRound), name));
  }

  private static String oneRound() throws GeneralSecurityException {
    var password =
        new PBEKeySpec(Stores.ADMIN_PASSWORD.toCharArray(), "salt".getBytes(UTF_8), 1, 256);
    return Base64.getEncoder()
        .encodeToString(
            SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(password)
                .getEncoded());
  }
}
