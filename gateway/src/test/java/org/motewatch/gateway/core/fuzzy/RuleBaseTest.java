package org.motewatch.gateway.core.fuzzy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.core.fuzzy.Term.HIGH;
import static org.motewatch.gateway.core.fuzzy.Term.LOW;
import static org.motewatch.gateway.core.fuzzy.Term.MEDIUM;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.gateway.rules.RuleFile;

class RuleBaseTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0, 0.5, INFERIOR", // a spike that no neighbour has
    "0, 0.5, 0, INFERIOR", // a step that the other channel denies
    "0, 1, 1, SUPERIOR", // a fire at one node
    "1, 1, 0, SUPERIOR", // steam at several
    "0.5, 0.5, 0.5, DOUBTFUL", // a step, with nobody to ask
    "0.5, 1, 0.5, DOUBTFUL", // a continuous change, with nobody to ask
    "0, 0.75, 0.5, DOUBTFUL" // halfway between a step and a continuous change
  })
  void theBuiltInRulesDecideTheTypicalCases(
      double spatial, double temporal, double attribute, Decision expected) {
    assertThat(
            RuleBase.trimmed(RuleFile.builtIn())
                .decide(new Acts(spatial, temporal, attribute))
                .decision())
        .isEqualTo(expected);
  }

  @Test
  void trimmingJoinsKindredRulesAndDropsDisputedAndImperfectOnes() {
    List<Rule> written =
        List.of(
            new Rule(Set.of(LOW), Set.of(LOW), Set.of(LOW), Decision.INFERIOR),
            new Rule(Set.of(LOW), Set.of(LOW), Set.of(MEDIUM), Decision.INFERIOR),
            new Rule(Set.of(HIGH), Set.of(HIGH), Set.of(HIGH), Decision.SUPERIOR),
            new Rule(Set.of(HIGH), Set.of(HIGH), Set.of(HIGH), Decision.INFERIOR),
            new Rule(Set.of(MEDIUM), Set.of(), Set.of(HIGH), Decision.SUPERIOR));

    RuleBase trimmed = RuleBase.trimmed(written);

    assertThat(trimmed.rules())
        .filteredOn(rule -> rule.decision() != Decision.DOUBTFUL)
        .containsExactly(
            new Rule(Set.of(LOW), Set.of(LOW), Set.of(LOW, MEDIUM), Decision.INFERIOR));
    assertThat(trimmed.decide(new Acts(1, 1, 1)).decision()).isEqualTo(Decision.DOUBTFUL);
  }

  @Test
  void theBuiltInRulesShrinkByMoreThanHalf() {
    assertThat(RuleBase.trimmed(RuleFile.builtIn()).rules()).hasSizeLessThan(27 / 2);
  }

  @Property(tries = 200, seed = "17")
  void trimmingNeverChangesWhatTheRuleBaseDecides(@ForAll long seed) {
    Random random = new Random(seed);
    List<Rule> written =
        random.nextInt(5) == 0
            ? RuleFile.builtIn()
            : Stream.generate(
                    () ->
                        new Rule(
                            terms(random),
                            terms(random),
                            terms(random),
                            List.of(Decision.values()).get(random.nextInt(3))))
                .limit(random.nextInt(25))
                .toList();
    RuleBase full = RuleBase.untrimmed(written);
    RuleBase trimmed = RuleBase.trimmed(written);

    for (int i = 0; i < 50; i++) {
      Acts acts = new Acts(level(random), level(random), level(random));
      assertThat(trimmed.decide(acts)).isEqualTo(full.decide(acts));
    }
  }

  private static Set<Term> terms(Random random) {
    return Stream.of(Term.values())
        .filter(term -> random.nextInt(5) < 2)
        .collect(Collectors.toSet());
  }

  private static double level(Random random) {
    return random.nextBoolean() ? random.nextDouble() : random.nextInt(5) / 4.0;
  }
}
