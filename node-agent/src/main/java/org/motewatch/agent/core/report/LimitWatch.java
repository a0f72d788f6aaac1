package org.motewatch.agent.core.report;

import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.Limit;

/** Raises one of the owner's alarms at the first reading past it, and ends it without flapping. */
public final class LimitWatch {
  private final int channel;
  private final Screen screen;
  private final Limit limit;
  private final long settling;
  private final long longestHover;

  private boolean raised;
  private long lastPast;
  private double worst;

  /**
   * An alarm is over once the value has been clear of the limit for {@code settling}, or has stayed
   * just inside it for {@code longestHover}.
   */
  public LimitWatch(
      int channel, ChannelProfile profile, Limit limit, long settling, long longestHover) {
    this.channel = channel;
    this.screen = new Screen(profile);
    this.limit = limit;
    this.settling = settling;
    this.longestHover = longestHover;
  }

  public void sample(long tick, double[] values, Outbox outbox) {
    double value = values[channel];
    if (!screen.isReading(value)) {
      return;
    }
    screen.learn(value);
    double excess = limit.excess(value);
    if (excess > 0) {
      worst = raised && limit.excess(worst) > excess ? worst : value;
      lastPast = tick;
      raised = raised || send(false, outbox);
    } else if (raised
        && tick - lastPast >= (-excess >= screen.notable() ? settling : longestHover)) {
      raised = !send(true, outbox);
    }
  }

  private boolean send(boolean over, Outbox outbox) {
    return outbox.addAlarm(
        origin -> new Alarm(origin, lastPast, channel, limit, screen.counts(worst), over));
  }
}
