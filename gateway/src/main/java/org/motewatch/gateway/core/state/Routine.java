package org.motewatch.gateway.core.state;

import static org.motewatch.protocol.time.Micros.DAY;

import java.util.Arrays;
import org.motewatch.gateway.core.snapshot.StateIo;

/** The largest rise and fall that each time of day has brought on earlier days. */
public final class Routine {
  private static final int SLOTS = 48;

  /** Slow enough to carry a working week's routine over a weekend. */
  private static final float DAILY_FADING = 0.93f;

  /** Rises, then falls; negative where nothing was seen. */
  private final float[] earlier = new float[2 * SLOTS];

  private final float[] today = new float[2 * SLOTS];

  /** The same for changes that were judged events. They become routine only when they recur. */
  private final float[] earlierEvents = new float[2 * SLOTS];

  private final float[] todaysEvents = new float[2 * SLOTS];
  private long day;

  Routine() {
    Arrays.fill(earlier, -1);
    Arrays.fill(today, -1);
  }

  public void note(long time, double change, boolean isEvent) {
    if (day != Math.floorDiv(time, DAY)) {
      day = Math.floorDiv(time, DAY);
      for (int i = 0; i < earlier.length; i++) {
        float recurring =
            earlier[i] < 0
                ? todaysEvents[i]
                : Math.min(todaysEvents[i], 2 * around(earlierEvents, i));
        earlier[i] =
            Math.max(
                DAILY_FADING * earlier[i], today[i] < 0 ? today[i] : Math.max(today[i], recurring));
      }
      for (int i = 0; i < earlier.length; i++) {
        earlierEvents[i] = Math.max(DAILY_FADING * earlierEvents[i], todaysEvents[i]);
      }
      Arrays.fill(today, -1);
      Arrays.fill(todaysEvents, 0);
    }
    int rise = index(time, 1);
    int index = change < 0 ? rise + SLOTS : rise;
    float[] seen = isEvent ? todaysEvents : today;
    today[rise] = Math.max(0, today[rise]);
    today[rise + SLOTS] = Math.max(0, today[rise + SLOTS]);
    seen[index] = Math.max(seen[index], (float) Math.abs(change));
  }

  /** The largest change in this direction around this time of day; negative if none is known. */
  public double largest(long time, double direction) {
    return around(earlier, index(time, direction));
  }

  private static float around(float[] slots, int index) {
    int first = index - index % SLOTS;
    return Math.max(
        slots[index],
        Math.max(slots[first + (index + 1) % SLOTS], slots[first + (index + SLOTS - 1) % SLOTS]));
  }

  private static int index(long time, double direction) {
    return (direction < 0 ? SLOTS : 0) + (int) (Math.floorMod(time, DAY) / (DAY / SLOTS));
  }

  void transfer(StateIo io) {
    day = io.i64(day);
    io.floats(earlier);
    io.floats(today);
    io.floats(earlierEvents);
    io.floats(todaysEvents);
  }
}
