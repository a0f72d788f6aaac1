package org.motewatch.agent.core.regress;

import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Condition;

/** The repeats of a sensor that is read in each period. */
final class RepeatWatch implements Repeats {
  private static final int SHORTEST_RUN = 16;
  private static final int UNUSUAL = 3;
  private static final int UNUSUAL_IF_COARSE = 8;

  /** In still air runs lengthen, and the longest are this many times longer than their mean. */
  private static final int STILLNESS = 150;

  private static final int LONGEST_SOUND_RUN = 140;

  private static final int RECENT_RUNS = 12;

  /** A sensor whose steps are this many to the tolerance shows the air's own unrest. */
  private static final int FINE = 6;

  private static final double FORGETTING = 0.9998;

  private final Screen screen;
  private double value = Double.NaN;
  private double lowest = Double.POSITIVE_INFINITY;
  private double highest = Double.NEGATIVE_INFINITY;
  private long since;
  private long run;
  private double usualRun = 4;
  private double recentRun = 1;

  RepeatWatch(Screen screen) {
    this.screen = screen;
  }

  @Override
  public void observe(long tick, double newValue) {
    if (newValue == value) {
      run++;
      return;
    }
    if (!isAtRest()) {
      // One fault must not teach that long runs are usual.
      usualRun = Math.max(usualRun * FORGETTING, Math.min((double) run, 1.5 * usualRun));
      recentRun += (Math.min((double) Math.max(1, run), usualRun) - recentRun) / RECENT_RUNS;
    }
    value = newValue;
    lowest = Math.min(lowest, newValue);
    highest = Math.max(highest, newValue);
    since = tick;
    run = 1;
  }

  @Override
  public long since() {
    return since;
  }

  @Override
  public Condition condition() {
    if (run < Math.max(SHORTEST_RUN, UNUSUAL * usualRun) || isAtRest()) {
      return Condition.SOUND;
    }
    double steps = screen.quantum() > 0 ? screen.tolerance() / screen.quantum() : 0;
    boolean telling = steps >= FINE || (steps >= 2 && run >= UNUSUAL_IF_COARSE * usualRun);
    boolean implausible =
        telling && run >= Math.min(LONGEST_SOUND_RUN, SHORTEST_RUN + STILLNESS * (recentRun - 1));
    return screen.profile().smooth() && implausible ? Condition.FROZEN : Condition.REPEATING;
  }

  /** Light and its like also rest at the ends of a sensor's scale. */
  private boolean isAtRest() {
    return screen.profile().restsAt(value)
        || (!screen.profile().smooth() && (value == highest || value == lowest));
  }
}
