package shortlink.abuse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The hashes of the API keys and sign-in tokens that were right when this node last checked them.
 * They grant nothing, and only tell a user's request from a stranger's before it gets a thread.
 */
@Singleton
public class VerifiedSecrets {
  private final Cache<String, Boolean> hashes =
      Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).build();

  /** Notes the result of checking that secret, and returns it. */
  public <T> Optional<T> note(String secret, Optional<T> holder) {
    if (holder.isPresent()) {
      hashes.put(DigestUtils.sha256Hex(secret), true);
    } else {
      hashes.invalidate(DigestUtils.sha256Hex(secret));
    }
    return holder;
  }

  public boolean contains(String secret) {
    return hashes.getIfPresent(DigestUtils.sha256Hex(secret)) != null;
  }
}
