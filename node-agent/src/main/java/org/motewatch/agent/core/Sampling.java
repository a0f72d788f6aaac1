package org.motewatch.agent.core;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import org.motewatch.agent.core.relay.NodeClock;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.agent.core.report.Occasion;
import org.motewatch.agent.core.report.Reporter;
import org.motewatch.agent.core.report.StatusReporter;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.WireFormatException;

/**
 * The sensing half of one boot: samples go in, and the records of each window go to an outbox.
 * Ticks count from that boot, and never go back.
 */
public final class Sampling {
  /** How its reports fit in with the link that carries them. */
  public interface Carrier {
    /** When the report of a window that closes at this tick is made. */
    default long reportAt(long close) {
      return close;
    }

    /** How long after its tick a record may be made, which the gateway must allow for. */
    default long lag() {
      return 0;
    }

    default void reported(long tick) {}

    default void broadcast(byte[] notice) {}
  }

  private final NodeConfig config;
  private final Outbox outbox;
  private final Carrier carrier;
  private final NodeClock clock;
  private final Reporter reporter;
  private final Introduction introduction;
  private final ArrayList<StatusReporter> statuses = new ArrayList<>();
  private long closeAt;
  private long sendAt = NEVER;
  private long lastReport;
  private boolean finishing;
  private boolean hasRead;

  /** Starts at tick 0, and describes itself. */
  public Sampling(NodeConfig config, Outbox outbox, ReporterFactory reporters, Carrier carrier) {
    this.config = config;
    this.outbox = outbox;
    this.carrier = carrier;
    this.clock = new NodeClock(config.windows(), config.period());
    this.reporter = reporters.create(config, clock, outbox, carrier::broadcast);
    this.closeAt = clock.nextClose(0);
    this.introduction = new Introduction(config, config.heartbeat() + carrier.lag(), outbox);
    for (ChannelSetup channel : config.channels()) {
      statuses.add(
          new StatusReporter(
              statuses.size(), channel, config.period(), config.heartbeat(), clock, outbox));
    }
  }

  /** One value for each channel, NaN where there is none. Ticks must rise from sample to sample. */
  public void sample(long now, double[] values) {
    sample(now, values, 0);
  }

  /** {@code repeats} has a bit for each channel whose value was not read now, but only holds on. */
  public void sample(long now, double[] values, long repeats) {
    advance(now);
    for (int c = 0; c < statuses.size(); c++) {
      statuses.get(c).sample(now, values[c], (repeats >> c & 1) != 0);
    }
    // What a broker has retained is no sign of how things are now, and so makes no range.
    hasRead |= Long.bitCount(repeats) < values.length;
    if (hasRead) {
      reporter.sample(now, values, repeats);
    }
  }

  /** The source of the values says that it has none any more. */
  public void loseSensors(long now) {
    advance(now);
    statuses.forEach(status -> status.lose(now));
  }

  public void advance(long now) {
    while (wakeAt() <= now) {
      if (sendAt <= closeAt) {
        send();
      } else {
        close();
      }
    }
  }

  /** NEVER once the last report has been made. */
  public long wakeAt() {
    return Math.min(closeAt, sendAt);
  }

  /** The open window is reported at once, as the last. */
  public void stop(long now) {
    advance(now);
    if (sendAt != NEVER) {
      sendAt = now;
      advance(now);
    }
    reporter.close(now, true);
    closeAt = NEVER;
    reporter.send(now, Occasion.HEARTBEAT);
    statuses.forEach(status -> status.endWindow(now, true));
  }

  public void learnTime(long now, long gatewayTime) {
    boolean first = clock.timeAt(now).isEmpty();
    clock.learn(now, gatewayTime);
    // A later mark leaves with the next report, so there must be one to come.
    if (first || closeAt != NEVER) {
      outbox.addClockMark(now, gatewayTime, first);
      if (introduction.repeatIfDue(now)) {
        statuses.forEach(StatusReporter::sayAgain);
      }
    }
    if (closeAt != NEVER) {
      // A correction moves the end of the open window, which must not close twice or be skipped.
      long inside = first ? now : closeAt - config.windows().length() / 2;
      closeAt = Math.max(now + 1, clock.firstClose(inside));
    }
  }

  /** The link has begun anew, perhaps to a parent that has lost what it had. */
  public void welcomed() {
    if (clock.dating().isPresent()) {
      introduction.repeatSoon();
    }
  }

  void finish() {
    finishing = true;
  }

  NodeClock clock() {
    return clock;
  }

  /**
   * True if the scheme will merge this record of a child into the report that is about to be made.
   */
  boolean takeOver(NodeRecord record, Parcel parcel) {
    return sendAt != NEVER && reporter.takeOver(record, parcel);
  }

  void notice(byte[] notice) throws WireFormatException {
    reporter.notice(notice);
  }

  private void close() {
    sendAt = carrier.reportAt(closeAt);
    reporter.close(closeAt, finishing);
    closeAt = finishing && reporter.canFinish() ? NEVER : clock.nextClose(closeAt);
  }

  private void send() {
    long tick = sendAt;
    sendAt = NEVER;
    boolean reported = reporter.send(tick, occasion(tick));
    if (reported) {
      lastReport = tick;
      carrier.reported(tick);
    }
    for (int c = 0; c < statuses.size(); c++) {
      statuses.get(c).endWindow(tick, reported);
    }
  }

  /**
   * Where there are relays, all nodes beat in the same window, so that their heartbeats share
   * frames. That depends on the time alone: what a node reports must not depend on what the network
   * is doing.
   */
  private Occasion occasion(long tick) {
    Windows windows = config.windows();
    long longest = Math.max(1, config.heartbeat() / windows.length());
    long window = windows.indexAt(clock.timeAt(tick).orElse(tick) + windows.length() / 4);
    long silent = Math.round((double) (tick - lastReport) / (double) windows.length());
    boolean due = silent >= longest || (config.slot().levels() > 1 && window % longest == 0);
    return due || closeAt == NEVER ? Occasion.HEARTBEAT : Occasion.NEWS_ONLY;
  }
}
