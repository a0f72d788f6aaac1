package org.motewatch.agent.core.regress;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Mark;

/** Runs one channel's readings through the screen, the regression and the watches. */
public final class ChannelMarker {
  /** From this many in a row, readings out of range are summarised and not sent one by one. */
  private static final int LASTING = 8;

  private final int channel;
  private final Screen screen;
  private final long period;
  private final Regression regression;
  private final Repeats repeats;
  private final NoiseWatch noise;
  private ArrayList<Reading> settled = new ArrayList<>();
  private final List<Item> news = new ArrayList<>();

  private Condition condition = Condition.SOUND;
  private long conditionSince;
  private double saidNoise;
  private long outOfRangeRun;
  private long rangeSince;
  private long lastTick;

  public ChannelMarker(int channel, Screen screen, long period) {
    this.channel = channel;
    this.screen = screen;
    this.period = period;
    this.repeats =
        screen.profile().held() ? new HoldWatch(screen.profile()) : new RepeatWatch(screen);
    this.noise = new NoiseWatch(screen);
    this.regression = new Regression(screen, period, new Results());
  }

  public void sample(long tick, double value) {
    if (!screen.isReading(value)) {
      return;
    }
    lastTick = tick;
    boolean inRange = screen.isInRange(value);
    if (inRange == (outOfRangeRun > 0)) {
      rangeSince = tick;
    }
    outOfRangeRun = inRange ? 0 : outOfRangeRun + 1;
    Reading reading = Reading.plain(tick, value);
    if (outOfRangeRun >= LASTING) {
      regression.release();
      settled.add(outOfRangeRun == LASTING ? reading.startingLevel() : reading);
    } else if (!inRange) {
      regression.offer(reading.marked(Mark.OUT_OF_RANGE));
    } else {
      screen.learn(value);
      repeats.observe(tick, value);
      if (!screen.profile().smooth()) {
        settled.add(reading);
      } else if (noise.isNoisy()) {
        regression.trust(reading);
      } else {
        regression.offer(reading);
      }
    }
    noteCondition();
  }

  /**
   * Moves the steps and changes of condition into {@code items}, and returns the settled readings.
   */
  public List<Reading> drain(boolean settleAll, List<Item> items) {
    if (settleAll) {
      regression.release();
    }
    items.addAll(news);
    news.clear();
    List<Reading> readings = settled;
    settled = new ArrayList<>();
    return readings;
  }

  /** The tick of the first reading that is not settled yet, or NEVER. */
  public long oldestWaiting() {
    return regression.oldestWaiting();
  }

  public long lastTick() {
    return lastTick;
  }

  /** Whether a precise range would only drain the battery. */
  public boolean isBroken() {
    return condition == Condition.NOISY || condition == Condition.OUT_OF_RANGE;
  }

  /** The gateway did not get the last news, so a lasting condition is said again. */
  public void forgetWhatWasSaid() {
    condition = Condition.SOUND;
  }

  private void noteCondition() {
    Condition present = outOfRangeRun >= LASTING ? Condition.OUT_OF_RANGE : repeats.condition();
    if (present == Condition.SOUND && noise.isNoisy()) {
      present = Condition.NOISY;
    }
    if (present == condition) {
      if (present == Condition.NOISY && noise.size() > 1.4 * saidNoise) {
        say(present, conditionSince, noise.size());
      }
      return;
    }
    long since =
        switch (present == Condition.SOUND ? condition : present) {
          case OUT_OF_RANGE -> rangeSince;
          case NOISY -> noise.since();
          default -> repeats.since();
        };
    // No other condition held while the readings were out of range.
    since = condition == Condition.OUT_OF_RANGE ? Math.max(since, rangeSince) : since;
    double measure =
        switch (present) {
          case REPEATING -> screen.quantum();
          case NOISY -> noise.size();
          default -> 0;
        };
    say(present, since, measure);
  }

  private void say(Condition present, long since, double measure) {
    condition = present;
    saidNoise = measure;
    conditionSince = Math.max(conditionSince, since);
    news.add(new Item.State(channel, conditionSince, present, screen.counts(measure)));
  }

  private final class Results implements Regression.Sink {
    @Override
    public void settled(Reading reading) {
      noise.observe(reading);
      settled.add(reading);
    }

    @Override
    public void stepped(long tick, double size, long sinceOldLevel) {
      long periods = Math.round((double) sinceOldLevel / (double) period);
      news.add(new Item.Step(channel, tick, screen.counts(size), periods));
    }
  }
}
