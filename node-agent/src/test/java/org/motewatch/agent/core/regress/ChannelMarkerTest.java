package org.motewatch.agent.core.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Mark;

class ChannelMarkerTest {
  private static final long PERIOD = 30 * SECOND;

  private final Random random = new Random(1);
  private final List<Item> items = new ArrayList<>();

  @Test
  void aFirstValueOfGarbageIsTheOnlySpike() {
    assertThat(spikes(40, i -> i == 0 ? 85 : calm())).containsExactly(0);
  }

  @Test
  void twoSpikesAFewSamplesApartLeaveTheReadingsBetweenThemAlone() {
    assertThat(spikes(60, i -> i == 30 || i == 33 ? 31 : calm())).containsExactly(30, 33);
    assertThat(items).isEmpty();
  }

  @Test
  void halfOfAllReadingsMayBeGarbage() {
    Set<Integer> garbage =
        IntStream.range(0, 2000)
            .filter(i -> random.nextBoolean())
            .boxed()
            .collect(Collectors.toSet());

    List<Integer> marked =
        spikes(2000, i -> garbage.contains(i) ? random.nextDouble(-30, 100) : calm());

    assertThat(garbage).containsAll(marked);
    assertThat(marked.size()).isGreaterThan(garbage.size() * 97 / 100);
  }

  @Test
  void aLastingNewLevelIsAStepAndNoSpike() {
    assertThat(spikes(60, i -> calm() + (i >= 30 ? 5 : 0))).isEmpty();
    assertThat(items)
        .singleElement()
        .isInstanceOfSatisfying(
            Item.Step.class,
            step -> {
              assertThat(step.tick()).isEqualTo(30 * PERIOD);
              assertThat(step.size()).isBetween(490L, 510L);
            });
  }

  @Test
  void aFireThatGrowsEverFasterIsNeitherSpikesNorAStep() {
    assertThat(spikes(48, i -> calm() + (i > 30 ? 2 * (Math.pow(1.25, i - 30) - 1) : 0))).isEmpty();
    assertThat(items).isEmpty();
  }

  @Test
  void theFarSideOfAGapIsNoSpike() {
    assertThat(spikes(400, i -> i < 30 ? calm() : i < 360 ? Double.NaN : calm() + 8)).isEmpty();
    assertThat(items).isEmpty();
  }

  @Test
  void aFrozenValueIsDatedFromItsFirstReading() {
    spikes(300, i -> i >= 100 && i < 200 ? 20.07 : calm() + i % 2 * 0.2);

    assertThat(states()).containsExactly("FROZEN 100", "SOUND 200");
  }

  @Test
  void aCoarseSensorThatRepeatsAndThenFlipsIsNeverFrozenOrNoisy() {
    assertThat(spikes(900, i -> i < 600 ? 20 : 20 + i % 2)).isEmpty();
    assertThat(states()).containsExactly("REPEATING 0", "SOUND 601");
  }

  @Test
  void aBurstOfNoiseHasAStartAndAnEnd() {
    spikes(400, i -> calm() + (i >= 200 && i < 300 ? 2 * random.nextGaussian() : 0));

    List<Item.State> states =
        items.stream().filter(Item.State.class::isInstance).map(Item.State.class::cast).toList();
    assertThat(states.get(0).condition()).isEqualTo(Condition.NOISY);
    assertThat(states.get(0).tick() / PERIOD).isBetween(198L, 215L);
    assertThat(states.get(states.size() - 1).condition()).isEqualTo(Condition.SOUND);
    assertThat(states.get(states.size() - 1).tick() / PERIOD).isBetween(297L, 303L);
  }

  @Test
  void aChannelThatStaysOutOfRangeIsSummarised() {
    List<Reading> readings = run(200, i -> i >= 50 ? -127 : calm());

    assertThat(readings).filteredOn(reading -> reading.mark() == Mark.OUT_OF_RANGE).hasSize(7);
    assertThat(states()).containsExactly("OUT_OF_RANGE 50");
  }

  private double calm() {
    return 20 + Math.rint(3 * random.nextGaussian()) / 100;
  }

  private List<String> states() {
    return items.stream()
        .filter(Item.State.class::isInstance)
        .map(Item.State.class::cast)
        .map(state -> state.condition() + " " + state.tick() / PERIOD)
        .toList();
  }

  private List<Integer> spikes(int count, IntToDoubleFunction values) {
    return run(count, values).stream()
        .filter(reading -> reading.mark() == Mark.SPIKE)
        .map(reading -> (int) (reading.tick() / PERIOD))
        .toList();
  }

  private List<Reading> run(int count, IntToDoubleFunction values) {
    ChannelMarker marker =
        new ChannelMarker(
            0, new Screen(Profiles.builtIn().channels().find("temperature", 0)), PERIOD);
    for (int i = 0; i < count; i++) {
      marker.sample(i * PERIOD, values.applyAsDouble(i));
    }
    return marker.drain(true, items);
  }
}
