package org.motewatch.gateway.core.state;

import static org.motewatch.protocol.time.Micros.DAY;

import java.util.Arrays;
import org.motewatch.gateway.core.snapshot.StateIo;

/** The largest swift rise and fall that each time of day has brought on earlier days. */
public final class Routine {
  private static final int SLOTS = 48;

  /** Slow enough to carry a working week's routine over a weekend. */
  private static final float DAILY_FADING = 0.93f;

  /** Rises, then falls; negative where nothing was seen. */
  private final float[] earlier = new float[2 * SLOTS];

  private final float[] today = new float[2 * SLOTS];
  private long day;

  Routine() {
    Arrays.fill(earlier, -1);
    Arrays.fill(today, -1);
  }

  public void note(long time, double change) {
    if (day != Math.floorDiv(time, DAY)) {
      day = Math.floorDiv(time, DAY);
      for (int i = 0; i < earlier.length; i++) {
        earlier[i] = Math.max(DAILY_FADING * earlier[i], today[i]);
      }
      Arrays.fill(today, -1);
    }
    int slot = slot(time);
    today[slot] = Math.max(today[slot], (float) Math.max(0, change));
    today[SLOTS + slot] = Math.max(today[SLOTS + slot], (float) Math.max(0, -change));
  }

  /** The largest change in this direction around this time of day; negative if none is known. */
  public double largest(long time, double direction) {
    double largest = -1;
    for (int near = slot(time) - 1; near <= slot(time) + 1; near++) {
      largest =
          Math.max(largest, earlier[(direction < 0 ? SLOTS : 0) + Math.floorMod(near, SLOTS)]);
    }
    return largest;
  }

  private static int slot(long time) {
    return (int) (Math.floorMod(time, DAY) / (DAY / SLOTS));
  }

  void transfer(StateIo io) {
    day = io.i64(day);
    io.floats(earlier);
    io.floats(today);
  }
}
