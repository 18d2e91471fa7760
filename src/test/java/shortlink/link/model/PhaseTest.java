package shortlink.link.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shortlink.testing.Samples;
import shortlink.url.TargetUrl;

class PhaseTest {
  private static final TargetUrl MAIN = new TargetUrl("https://example.com/main");

  /** Each phase must say what the rules say at every time within it. */
  @Test
  void phasesAgreeWithTheRulesAndNoneRepeatsTheOneBefore() {
    var random = new Random(27);
    for (int round = 0; round < 500; round++) {
      var rules = new ArrayList<Rule>();
      var expected = new ArrayList<>(Collections.nCopies(20, MAIN));
      for (int i = random.nextInt(5); i > 0; i--) {
        int from = 1 + random.nextInt(9);
        int until = from + 1 + random.nextInt(9);
        var target = new TargetUrl("https://example.com/" + random.nextInt(3));
        var conditions =
            new ArrayList<RuleCondition>(
                List.of(new RuleCondition.From(at(from)), new RuleCondition.Until(at(until))));
        if (random.nextInt(4) == 0) {
          conditions.add(new RuleCondition.Device("ios"));
        } else {
          Collections.fill(expected.subList(from, until), target);
        }
        rules.addFirst(new Rule(conditions, target));
      }

      var changes = new ArrayList<>(List.of(new Phase(null, List.of(MAIN))));
      for (int second = 1; second < expected.size(); second++) {
        if (!expected.get(second).equals(expected.get(second - 1))) {
          changes.add(new Phase(at(second), List.of(expected.get(second))));
        }
      }
      assertThat(Phase.of(Samples.to(MAIN).set(LinkField.RULES, rules).toFields().policy()))
          .isEqualTo(changes);
    }
  }

  private static Instant at(int second) {
    return Instant.ofEpochSecond(second);
  }
}
