package shortlink.watch;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.outbound.Exchange;
import shortlink.url.TargetUrl;

/**
 * The result of one check of one target.
 *
 * @param status null if there was no answer
 * @param movedTo where the target has moved for good, if the page there works
 */
record Finding(TargetUrl target, Kind kind, @Nullable Integer status, @Nullable String movedTo) {

  enum Kind {
    WORKS,
    /** The server keeps robots out or wants a sign-in, or the service may not go there. */
    UNCLEAR,
    /** The server or the way to it has a fault, which may pass. */
    FAILED,
    /** The page or its name is gone, or browsers would refuse its certificate. */
    GONE;

    boolean fails() {
      return this == FAILED || this == GONE;
    }
  }

  /**
   * {@code template} says that visitors fill in a part of the target, which need not be a page
   * without it.
   */
  static Finding of(TargetUrl target, boolean template, Pages.Arrival arrival) {
    return switch (arrival.exchange()) {
      case Exchange.Failure failure -> new Finding(target, kindOf(failure), null, null);
      case Exchange.Answer answer -> {
        Kind kind = kindOf(answer, template);
        Endpoint moved = kind == Kind.WORKS && !template ? arrival.movedTo() : null;
        yield new Finding(
            target, kind, answer.status(), moved == null ? null : withFragment(moved, target));
      }
    };
  }

  /**
   * The finding that decides for a link: the first target that fails, or else the first that is
   * unclear, or else the first.
   */
  static Optional<Finding> decisive(List<Finding> findings) {
    return findings.stream()
        .filter(finding -> finding.kind.fails())
        .findFirst()
        .or(() -> findings.stream().filter(finding -> finding.kind == Kind.UNCLEAR).findFirst())
        .or(() -> findings.stream().findFirst());
  }

  private static Kind kindOf(Exchange.Failure failure) {
    return switch (failure) {
      case NOT_PUBLIC -> Kind.UNCLEAR;
      case UNKNOWN_NAME, BAD_CERTIFICATE -> Kind.GONE;
      case TIMED_OUT, BROKEN_OFF -> Kind.FAILED;
    };
  }

  private static Kind kindOf(Exchange.Answer answer, boolean template) {
    if (answer.isSuccess()) {
      return Kind.WORKS;
    }
    if (answer.status() == 404 || answer.status() == 410) {
      return template ? Kind.UNCLEAR : Kind.GONE;
    }
    return answer.status() >= 500 && answer.status() < 600 ? Kind.FAILED : Kind.UNCLEAR;
  }

  /** A browser keeps the fragment across a redirect. */
  private static String withFragment(Endpoint moved, TargetUrl target) {
    int hash = target.text().indexOf('#');
    return moved + (hash < 0 ? "" : target.text().substring(hash));
  }
}
