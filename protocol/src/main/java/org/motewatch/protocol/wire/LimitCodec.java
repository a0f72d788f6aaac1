package org.motewatch.protocol.wire;

import static org.motewatch.protocol.wire.RecordCodec.MAX_COUNT;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ChannelStatus.Source;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.record.LimitStatus.Side;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;

/** The bodies of the records that speak of limits: a {@link ChannelStatus} and an {@link Alarm}. */
final class LimitCodec {
  private static final int CHANNEL = 0x1F;
  private static final int ALARM_ABOVE = 0x20;
  private static final int ALARM_OVER = 0x40;

  private static final int HAS_SECOND = 0x04;
  private static final int URGENT = 0x08;
  private static final int LIMIT_COUNT_SHIFT = 4;
  private static final int SECOND_BYTES = 4;
  private static final int MOST_LIMITS = 0xFFFF;

  private static final int ABOVE = 0x04;
  private static final int HAS_DURATION = 0x08;
  private static final int CONTINUES = 0x10;
  private static final int UNBROKEN = 0x20;
  private static final int RAISED = 0x40;
  private static final int OVER = 0x80;
  private static final int MAX_THRESHOLD_DECIMALS = 300;

  /** In the order of their codes on the wire, which take the lowest two bits of their flags. */
  private static final List<Source> SOURCES = List.of(Source.READ, Source.RETAINED, Source.LOST);

  private static final List<Side> SIDES = List.of(Side.INSIDE, Side.PAST, Side.BACK);

  private LimitCodec() {}

  static WireWriter write(WireWriter out, ChannelStatus status) {
    long divisor = Grain.common(status.tick(), status.readTick());
    for (LimitStatus one : status.limits()) {
      if (one.side() != Side.INSIDE) {
        divisor = Grain.common(divisor, Grain.common(one.since(), one.lastPast()));
      }
    }
    Grain grain = Grain.dividing(divisor);
    grain.write(out);
    grain.writeTime(out, status.tick());
    out.u8(status.channel())
        .uint(
            SOURCES.indexOf(status.source())
                | flag(status.second() != 0, HAS_SECOND)
                | flag(status.urgent(), URGENT)
                | status.limitCount() << LIMIT_COUNT_SHIFT)
        .text(status.name())
        .sint(status.decimals())
        .uint(status.notable());
    if (status.second() != 0) {
      out.fixed(status.second(), SECOND_BYTES);
    }
    grain.writeTime(out, status.tick() - status.readTick());
    out.sint(status.value());
    status.limits().forEach(one -> write(out, one, grain, status));
    return out;
  }

  static ChannelStatus readStatus(WireReader in, Origin origin) throws WireFormatException {
    Grain grain = Grain.read(in);
    long tick = grain.readTime(in, "tick", Grain.MAX_TICK);
    int channel = (int) WireReader.within("channel", in.u8(), 0, NodeRecord.MAX_CHANNELS - 1);
    int flags = (int) in.uint("status flags", 0, MOST_LIMITS << LIMIT_COUNT_SHIFT);
    String name = in.text("name", ChannelStatus.MAX_NAME_BYTES);
    int decimals = (int) in.sint("decimals", ChannelInfo.MAX_DECIMALS);
    long notable = in.uint("notable change", 1, MAX_COUNT);
    long second = (flags & HAS_SECOND) == 0 ? 0 : in.fixed(SECOND_BYTES);
    long readTick = tick - grain.readTime(in, "age", tick);
    long value = in.sint("value", MAX_COUNT);
    List<LimitStatus> limits = new ArrayList<>();
    while (in.hasMore()) {
      limits.add(readLimit(in, grain, tick, value));
    }
    int count =
        (int) WireReader.within("limits", flags >> LIMIT_COUNT_SHIFT, limits.size(), MOST_LIMITS);
    return new ChannelStatus(
        origin,
        tick,
        channel,
        name,
        decimals,
        notable,
        coded("source", SOURCES, flags),
        readTick,
        value,
        (flags & URGENT) != 0,
        second,
        count,
        limits);
  }

  /** The body after its tick. */
  static WireWriter write(WireWriter out, Alarm alarm) {
    out.u8(
        flag(alarm.over(), ALARM_OVER)
            | flag(alarm.limit().above(), ALARM_ABOVE)
            | alarm.channel());
    return writeThreshold(out, alarm.limit()).sint(alarm.value());
  }

  static Alarm readAlarm(WireReader in, Origin origin, long tick) throws WireFormatException {
    int flags = (int) WireReader.within("alarm flags", in.u8(), 0, 0x7F);
    Limit limit = new Limit((flags & ALARM_ABOVE) != 0, readThreshold(in));
    return new Alarm(
        origin,
        tick,
        flags & CHANNEL,
        limit,
        in.sint("value", MAX_COUNT),
        (flags & ALARM_OVER) != 0);
  }

  private static void write(WireWriter out, LimitStatus one, Grain grain, ChannelStatus status) {
    Limit limit = one.limit();
    out.u8(
        SIDES.indexOf(one.side())
            | flag(limit.above(), ABOVE)
            | flag(limit.duration() > 0, HAS_DURATION)
            | flag(one.continues(), CONTINUES)
            | flag(one.unbroken(), UNBROKEN)
            | flag(one.raised(), RAISED)
            | flag(one.over(), OVER));
    writeThreshold(out, limit);
    if (limit.duration() > 0) {
      RecordCodec.writeTick(out, limit.duration());
    }
    if (one.side() != Side.INSIDE) {
      grain.writeTime(out, status.tick() - one.lastPast());
      grain.writeTime(out, one.lastPast() - one.since());
      out.sint(one.first() - status.value()).sint(one.worst() - status.value());
    }
  }

  private static LimitStatus readLimit(WireReader in, Grain grain, long tick, long value)
      throws WireFormatException {
    int flags = in.u8();
    Side side = coded("side", SIDES, flags);
    Limit limit =
        new Limit(
            (flags & ABOVE) != 0,
            readThreshold(in),
            (flags & HAS_DURATION) == 0 ? 0 : RecordCodec.readTick(in));
    boolean inside = side == Side.INSIDE;
    if (inside && (flags & RAISED) != 0) {
      throw new WireFormatException("an alarm is raised with no reading past its limit");
    }
    long lastPast = inside ? 0 : tick - grain.readTime(in, "age", tick);
    long since = inside ? 0 : lastPast - grain.readTime(in, "length", lastPast);
    return new LimitStatus(
        limit,
        side,
        (flags & CONTINUES) != 0,
        (flags & UNBROKEN) != 0,
        (flags & RAISED) != 0,
        (flags & OVER) != 0,
        since,
        lastPast,
        inside ? 0 : RecordCodec.readCount(in, "first", value),
        inside ? 0 : RecordCodec.readCount(in, "worst", value));
  }

  private static WireWriter writeThreshold(WireWriter out, Limit limit) {
    BigDecimal threshold = BigDecimal.valueOf(limit.threshold()).stripTrailingZeros();
    return out.sint(threshold.unscaledValue().longValueExact()).sint(threshold.scale());
  }

  private static double readThreshold(WireReader in) throws WireFormatException {
    double threshold =
        BigDecimal.valueOf(in.sint(), (int) in.sint("decimals", MAX_THRESHOLD_DECIMALS))
            .doubleValue();
    if (Double.isInfinite(threshold)) {
      throw new WireFormatException("the threshold is too large");
    }
    return threshold;
  }

  private static <T> T coded(String field, List<T> choices, int flags) throws WireFormatException {
    return choices.get((int) WireReader.within(field, flags & 3, 0, choices.size() - 1));
  }

  private static int flag(boolean set, int bit) {
    return set ? bit : 0;
  }
}
