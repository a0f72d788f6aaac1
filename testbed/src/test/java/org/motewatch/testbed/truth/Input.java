package org.motewatch.testbed.truth;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.motewatch.profiles.model.ChannelProfile;

/** What one sensor gave, in the order of time. */
final class Input {
  final ChannelProfile profile;
  private long[] times = new long[64];
  private double[] values = new double[times.length];
  private int size;

  Input(ChannelProfile profile) {
    this.profile = profile;
  }

  void add(long time, double value) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    times[size] = time;
    values[size++] = value;
  }

  int size() {
    return size;
  }

  long time(int index) {
    return times[index];
  }

  double value(int index) {
    return values[index];
  }

  /** The index of the first reading at or after a time; the size if there is none. */
  int indexAt(long time) {
    int found = Arrays.binarySearch(times, 0, size, time);
    return found >= 0 ? found : -found - 1;
  }

  /** Of the readings from one index to just before another, as far as they exist. */
  DoubleSummaryStatistics span(int from, int until) {
    int first = Math.min(size, Math.max(0, from));
    return Arrays.stream(values, first, Math.max(first, Math.min(size, until))).summaryStatistics();
  }

  /** From the last reading before one time to the first after another. */
  DoubleSummaryStatistics around(long from, long to) {
    return span(indexAt(from) - 1, indexAt(to) + 1);
  }

  /** The last reading before a time, or else the first. */
  double before(long time) {
    return values[Math.max(0, indexAt(time) - 1)];
  }

  /** Whether two values are the same to the channel's resolution. */
  boolean agree(double a, double b) {
    return Math.abs(a - b) <= 0.501 / profile.countsPerUnit();
  }

  /** Where no tolerance is stated, it is three usual changes, much as a node learns it. */
  double notable() {
    if (profile.tolerance() > 0) {
      return profile.notableAt(profile.tolerance());
    }
    double[] changes =
        IntStream.range(1, size)
            .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
            .filter(change -> change > 0)
            .sorted()
            .toArray();
    return changes.length == 0 ? 0 : profile.notableAt(3 * changes[changes.length / 2]);
  }
}
