package shortlink.feed;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.function.Consumer;
import java.util.function.Function;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * The outer scope of every change that nodes keep copies of. It returns, or throws, only when what
 * the work has committed is in force on every node, and it waits for that once.
 */
@Singleton
public class Changes {
  private final ChangeScope.Runner inOneTry;
  private final Runnable untilInForce;

  @Inject
  Changes(Database database, Confirmations confirmations) {
    this(database, confirmations::awaitInForce);
  }

  public Changes(Database database, Runnable untilInForce) {
    this.inOneTry = database::transaction;
    this.untilInForce = untilInForce;
  }

  /** For work of any number of transactions. */
  public <T> T inForce(Function<ChangeScope, T> work) {
    return inForce(inOneTry, work);
  }

  public <T> T inForce(ChangeScope.Runner runner, Function<ChangeScope, T> work) {
    var scope = new ChangeScope(runner);
    T result;
    try {
      result = work.apply(scope);
    } catch (RuntimeException failure) {
      // A refusal may reveal an earlier change, such as this request's first try, so it waits too.
      // A 503 reveals none.
      boolean unavailable = failure instanceof Problem problem && problem.isUnavailable();
      if (unavailable ? scope.hasCommittedAChange() : scope.touchesCopies()) {
        runner.retrying(untilInForce);
      }
      throw failure;
    }
    if (scope.touchesCopies()) {
      runner.retrying(untilInForce);
    }
    return result;
  }

  /** One transaction on domains or blocked hosts, whose triggers add the change to the feed. */
  public <T> T transaction(Function<Sql, T> work) {
    return inForce(
        scope -> {
          scope.touchCopies();
          return scope.transaction(work);
        });
  }

  /** A {@link #transaction} without a result. */
  public void write(Consumer<Sql> work) {
    transaction(
        sql -> {
          work.accept(sql);
          return true;
        });
  }
}
