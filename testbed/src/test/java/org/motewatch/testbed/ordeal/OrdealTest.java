package org.motewatch.testbed.ordeal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrdealTest {
  private static final long FIRST = Long.getLong("motewatch.firstSeed", 0);
  private static final long SEEDS = Long.getLong("motewatch.seeds", 500);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyPromiseHoldsThroughEveryHardship(boolean withUpheavals) {
    List<String> failures = new ArrayList<>();
    for (long seed = FIRST; seed < FIRST + (withUpheavals ? SEEDS / 2 : SEEDS); seed++) {
      Ordeal ordeal = new Ordeal(seed, Sabotage.NONE, withUpheavals);
      ordeal.run().forEach((promise, how) -> failures.add(promise + ": " + how + "; " + ordeal));
    }

    assertThat(failures).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
  void aPromiseThatIsBrokenOnPurposeIsCaught(Sabotage sabotage) {
    assertThat(
            LongStream.range(0, 100)
                .anyMatch(
                    seed ->
                        new Ordeal(seed, sabotage, sabotage.breaks == Promise.ALARMS)
                            .run()
                            .containsKey(sabotage.breaks)))
        .isTrue();
  }

  @Test
  void aSeedGivesTheSameRunEveryTime() {
    Ordeal first = new Ordeal(1, Sabotage.NONE);
    Ordeal second = new Ordeal(1, Sabotage.NONE);

    first.run();
    second.run();

    assertThat(second.gateway.news).isNotEmpty().isEqualTo(first.gateway.news);
  }
}
