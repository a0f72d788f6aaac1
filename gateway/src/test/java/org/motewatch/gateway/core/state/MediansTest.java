package org.motewatch.gateway.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MediansTest {
  @Test
  void theWeightedMedianHasAtMostHalfOfTheWeightOnEitherSide() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int count = random.nextInt(1, 13);
      double[] values = random.doubles(count, -5, 5).toArray();
      double[] weights = random.ints(count, 1, 5).asDoubleStream().toArray();

      double median = Medians.weighted(values, weights, count);

      for (int side : new int[] {-1, 1}) {
        assertThat(
                IntStream.range(0, count)
                    .filter(i -> side * values[i] > side * median)
                    .mapToDouble(i -> weights[i])
                    .sum())
            .isLessThanOrEqualTo(Arrays.stream(weights).sum() / 2);
      }
    }
  }
}
