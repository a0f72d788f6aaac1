package org.motewatch.gateway.core.state;

import static org.motewatch.protocol.time.Micros.DAY;

import java.util.Arrays;
import org.motewatch.gateway.core.snapshot.StateIo;

/**
 * The largest rise and fall that each time of day has brought on earlier days. These are most of a
 * node's state, so each is kept as the upper half of a float, which is within 0.4 % and sorts
 * alike.
 */
public final class Routine {
  private static final int SLOTS = 48;
  private static final short UNSEEN = pack(-1);

  /** Slow enough to carry a working week's routine over a weekend. */
  private static final float DAILY_FADING = 0.93f;

  /** Each day has its rises, and then its falls. */
  private static final int EARLIER = 0;

  private static final int TODAY = 2 * SLOTS;
  private static final int BOTH_DAYS = 2 * TODAY;
  private static final short[] NO_EVENTS = new short[BOTH_DAYS];

  /** Negative where nothing was seen. */
  private final short[] changes = new short[BOTH_DAYS];

  /** The same for changes that were judged events. They become routine only when they recur. */
  private short[] events = NO_EVENTS;

  private long day;

  Routine() {
    Arrays.fill(changes, UNSEEN);
  }

  public void note(long time, double change, boolean isEvent) {
    if (day != Math.floorDiv(time, DAY)) {
      day = Math.floorDiv(time, DAY);
      endDay();
    }
    int rise = TODAY + slot(time);
    raise(changes, rise, (short) 0);
    raise(changes, rise + SLOTS, (short) 0);
    raise(
        isEvent ? ownEvents() : changes,
        change < 0 ? rise + SLOTS : rise,
        pack((float) Math.abs(change)));
  }

  /** The largest change in this direction around this time of day; negative if none is known. */
  public double largest(long time, double direction) {
    return around(changes, EARLIER + (direction < 0 ? SLOTS : 0) + slot(time));
  }

  /** The same for any time of day, as people shower and cook. Events count from the first on. */
  public double largestOfAnyTime(double direction) {
    int first = EARLIER + (direction < 0 ? SLOTS : 0);
    int largest = 0;
    for (int i = first; i < first + SLOTS; i++) {
      largest = Math.max(largest, Math.max(changes[i], events[i]));
    }
    return unpack(largest);
  }

  void transfer(StateIo io) {
    day = io.i64(day);
    io.shorts(changes);
    if (io.flag(events != NO_EVENTS)) {
      io.shorts(ownEvents());
    }
  }

  private void endDay() {
    for (int i = EARLIER; i < TODAY; i++) {
      float earlier = unpack(changes[i]);
      float today = unpack(changes[TODAY + i]);
      float event = unpack(events[TODAY + i]);
      float recurring = earlier < 0 ? event : Math.min(event, 2 * around(events, i));
      changes[i] =
          pack(Math.max(DAILY_FADING * earlier, today < 0 ? today : Math.max(today, recurring)));
    }
    Arrays.fill(changes, TODAY, BOTH_DAYS, UNSEEN);
    for (int i = EARLIER; events != NO_EVENTS && i < TODAY; i++) {
      events[i] = pack(Math.max(DAILY_FADING * unpack(events[i]), unpack(events[TODAY + i])));
      events[TODAY + i] = 0;
    }
  }

  /** Most channels are in no event, and share one empty array until they are. */
  private short[] ownEvents() {
    events = events == NO_EVENTS ? new short[BOTH_DAYS] : events;
    return events;
  }

  private static void raise(short[] slots, int index, short least) {
    slots[index] = slots[index] < least ? least : slots[index];
  }

  private static float around(short[] slots, int index) {
    int first = index - index % SLOTS;
    return unpack(
        Math.max(
            slots[index],
            Math.max(
                slots[first + (index + 1) % SLOTS], slots[first + (index + SLOTS - 1) % SLOTS])));
  }

  private static int slot(long time) {
    return (int) (Math.floorMod(time, DAY) / (DAY / SLOTS));
  }

  private static short pack(float value) {
    return (short) ((Float.floatToRawIntBits(value) + (1 << 15)) >> 16);
  }

  private static float unpack(int packed) {
    return Float.intBitsToFloat(packed << 16);
  }
}
