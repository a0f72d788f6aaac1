package org.motewatch.agent.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.agent.core.relay.NodeClock;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.limit.LimitFollower;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ChannelStatus.Source;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.wire.RecordCodec;

/**
 * Tells the gateway where one channel stands: at its first reading, when its sensor is lost or
 * back, and when an alarm begins, worsens or ends. It is said again and again, so that a gateway
 * which has lost it is right again within a heartbeat.
 */
public final class StatusReporter {
  /** A large excess must grow by this share to be news, or a steep ramp would send every sample. */
  private static final double WORSE_BY_SHARE = 0.125;

  private enum Due {
    NOTHING,
    ROUTINE,
    URGENT
  }

  /** One limit, with the last status of it that the gateway was given. */
  private static final class Followed {
    LimitStatus status;
    LimitStatus said;

    Followed(Limit limit) {
      this.status = LimitStatus.atBoot(limit, 0);
      this.said = status;
    }
  }

  private final int channel;
  private final Screen screen;
  private final LimitFollower follower;
  private final MissedReadings missed;
  private final long heartbeat;
  private final NodeClock clock;
  private final Outbox outbox;
  private final ArrayList<Followed> limits = new ArrayList<>();
  private Due due = Due.NOTHING;
  private Source source = Source.LOST;
  private boolean isKnown;
  private boolean hasHadValue;
  private long tick;
  private long readTick;
  private long value;
  private long saidAt;

  public StatusReporter(
      int channel,
      ChannelSetup setup,
      long period,
      long heartbeat,
      NodeClock clock,
      Outbox outbox) {
    this.channel = channel;
    this.screen = new Screen(setup.profile());
    this.follower = LimitFollower.of(clock.windows().length(), heartbeat);
    this.missed = new MissedReadings(heartbeat / period);
    this.heartbeat = heartbeat;
    this.clock = clock;
    this.outbox = outbox;
    setup.limits().stream().distinct().forEach(limit -> limits.add(new Followed(limit)));
  }

  /** {@code repeat} says that the sensor did not give the value now, which only holds on. */
  public void sample(long now, double given, boolean repeat) {
    tick = now;
    if (screen.isReading(given)) {
      missed.read();
      take(given, repeat);
    } else if ((hasHadValue || !screen.profile().held()) && missed.miss()) {
      // A device that reports on change may take hours to give a channel's first value.
      become(Source.LOST);
    }
    sendIfDue(now);
  }

  /** The sensor's source says that it has no value any more. */
  public void lose(long now) {
    tick = now;
    become(Source.LOST);
    sendIfDue(now);
  }

  /** The gateway may have lost all that it was told. */
  public void sayAgain() {
    request(isKnown ? Due.ROUTINE : Due.NOTHING);
  }

  /** A window has closed. Beside a report, a status costs no frame of its own. */
  public void endWindow(long now, boolean reported) {
    if (isKnown && (source == Source.LOST || !limits.isEmpty()) && !outbox.isFull()) {
      long nextChance = now - saidAt + clock.windows().length() / 2;
      if (nextChance >= heartbeat
          || (reported && (nextChance >= heartbeat * 3 / 4 || !isClear()))) {
        request(Due.ROUTINE);
      }
    }
    sendIfDue(now);
  }

  private void take(double given, boolean repeat) {
    long counts = screen.counts(given);
    become(!repeat || (source == Source.READ && counts == value) ? Source.READ : Source.RETAINED);
    readTick = repeat ? readTick : tick;
    value = counts;
    if (!limits.isEmpty() || !hasHadValue) {
      screen.learn(given);
    }
    for (int i = 0; i < limits.size(); i++) {
      follow(limits.get(i));
    }
    hasHadValue = true;
  }

  private void follow(Followed limit) {
    LimitStatus was = hasHadValue ? limit.status : LimitStatus.atBoot(limit.status.limit(), tick);
    if (was.over() && was.mayHoldAlarm() && !was.equals(limit.said)) {
      // There was no room to tell of this stretch, so it must not be forgotten yet.
      was = was.withOver(false);
    }
    LimitStatus is = follower.next(was, tick, value, notable(), screen.countsPerUnit());
    // A retained value may be older than the alarm, so it can raise one but not end one.
    limit.status = source == Source.RETAINED && is.side() != LimitStatus.Side.PAST ? was : is;
    request(newsIn(limit.status, limit.said));
  }

  private Due newsIn(LimitStatus is, LimitStatus said) {
    if (!is.mayHoldAlarm() || is.equals(said)) {
      return Due.NOTHING;
    } else if (is.side() == LimitStatus.Side.INSIDE || is.over()) {
      return is.over() ? Due.ROUTINE : Due.NOTHING;
    } else if (said.over()
        || said.side() == LimitStatus.Side.INSIDE
        || is.raised() != said.raised()) {
      return Due.URGENT;
    }
    double known = excess(said);
    return excess(is) >= known + Math.max(screen.notable(), WORSE_BY_SHARE * known)
        ? Due.URGENT
        : Due.NOTHING;
  }

  private double excess(LimitStatus status) {
    return status.limit().excess((double) status.worst() / screen.countsPerUnit());
  }

  private void become(Source next) {
    if (!isKnown || (next == Source.LOST) != (source == Source.LOST)) {
      request(next == Source.LOST && !limits.isEmpty() ? Due.URGENT : Due.ROUTINE);
    }
    isKnown = true;
    source = next;
  }

  private boolean isClear() {
    return limits.stream().allMatch(limit -> limit.status.over() && limit.said.over());
  }

  private void request(Due wanted) {
    due = wanted.compareTo(due) > 0 ? wanted : due;
  }

  private long notable() {
    return Math.max(1, Math.min(RecordCodec.MAX_COUNT, screen.counts(screen.notable())));
  }

  /** Only an alarm cannot wait for the boot's clock mark. */
  private long second() {
    long second = Math.floorDiv(clock.timeAt(tick).orElse(0) + SECOND - 1, SECOND);
    return limits.isEmpty() || second < 0 || second > ChannelStatus.MAX_SECOND ? 0 : second;
  }

  private void sendIfDue(long now) {
    // The outbox's reserve is for what an alarm depends on.
    if (due == Due.NOTHING || (limits.isEmpty() && outbox.isFull())) {
      return;
    }
    String name = screen.profile().name();
    boolean named =
        !limits.isEmpty() && name.getBytes(UTF_8).length <= ChannelStatus.MAX_NAME_BYTES;
    List<LimitStatus> statuses = limits.stream().map(limit -> limit.status).toList();
    if (outbox.addAlarm(
        origin ->
            new ChannelStatus(
                origin,
                tick,
                channel,
                named ? name : "",
                screen.profile().decimals(),
                notable(),
                source,
                source == Source.READ ? readTick : tick,
                source == Source.LOST ? 0 : value,
                due == Due.URGENT,
                second(),
                statuses.size(),
                statuses))) {
      limits.forEach(limit -> limit.said = limit.status);
      due = Due.NOTHING;
      saidAt = now;
    }
  }
}
