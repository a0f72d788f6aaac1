package org.motewatch.gateway.core.plan;

import java.util.List;
import java.util.Set;
import org.motewatch.gateway.core.fuzzy.Rule;
import org.motewatch.gateway.core.fuzzy.RuleBase;

/**
 * How a gateway reaches its verdicts.
 *
 * @param groups how many each zone is first split into; 0 for as few as keep them small
 */
public record Reasoning(RuleBase rules, Set<Stage> without, int groups) {
  public Reasoning {
    without = Set.copyOf(without);
  }

  public static Reasoning by(List<Rule> written) {
    return new Reasoning(RuleBase.trimmed(written), Set.of(), 0);
  }

  public Reasoning without(Set<Stage> stages) {
    return new Reasoning(rules, stages, groups);
  }

  public Reasoning inGroups(int count) {
    return new Reasoning(rules, without, count);
  }

  public boolean uses(Stage stage) {
    return without.isEmpty() || !without.contains(stage);
  }
}
