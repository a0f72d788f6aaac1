package org.motewatch.agent.core.regress;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.record.Condition;

/**
 * The repeats of a device that reports only changes. Its value stands for minutes or hours, so only
 * the clock can say what is too long, and only after a day and a night.
 */
final class HoldWatch implements Repeats {
  private static final int UNUSUAL = 4;
  private static final int CHANGES_TO_KNOW = 12;
  private static final long SHORTEST_STUCK = HOUR;
  private static final long HALF_LIFE = 14 * DAY;

  private final ChannelProfile profile;
  private double value = Double.NaN;
  private long first;
  private long since;
  private long latest;
  private long changes;
  private double longestRun;

  HoldWatch(ChannelProfile profile) {
    this.profile = profile;
  }

  @Override
  public void observe(long tick, double newValue) {
    latest = tick;
    if (Double.isNaN(value)) {
      first = tick;
    } else if (newValue == value) {
      return;
    } else if (condition() == Condition.SOUND && !profile.isRestingValue(value)) {
      double run = (double) (tick - since);
      longestRun = Math.max(run, longestRun * StrictMath.pow(0.5, run / (double) HALF_LIFE));
      changes++;
    } else if (!profile.isRestingValue(value)) {
      // One fault must not teach that long runs are usual.
      longestRun *= 1.5;
    }
    value = newValue;
    since = tick;
  }

  @Override
  public long since() {
    return since;
  }

  @Override
  public Condition condition() {
    boolean known = changes >= CHANGES_TO_KNOW && since - first >= DAY;
    return known
            && profile.smooth()
            && !profile.isRestingValue(value)
            && (double) (latest - since) > Math.max((double) SHORTEST_STUCK, UNUSUAL * longestRun)
        ? Condition.FROZEN
        : Condition.SOUND;
  }
}
