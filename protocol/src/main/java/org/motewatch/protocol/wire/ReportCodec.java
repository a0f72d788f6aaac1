package org.motewatch.protocol.wire;

import static org.motewatch.protocol.wire.RecordCodec.MAX_COUNT;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.Mark;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;

/** The body of a {@link Report}. An item's first byte is its kind (3 bits) and its channel. */
final class ReportCodec {
  private static final int RANGE = 0;
  private static final int END = 1;
  private static final int STEP = 2;
  private static final int STATE = 3;
  private static final int FIRST_EXACT = 4;

  /** In the order of their codes on the wire. */
  private static final List<Mark> MARKS = List.of(Mark.NONE, Mark.SPIKE, Mark.OUT_OF_RANGE);

  private static final List<Condition> CONDITIONS =
      List.of(
          Condition.SOUND,
          Condition.REPEATING,
          Condition.FROZEN,
          Condition.NOISY,
          Condition.OUT_OF_RANGE);

  private ReportCodec() {}

  static WireWriter write(WireWriter out, Report report, boolean lags) {
    long divisor = Grain.common(report.tick(), report.settled());
    for (Item item : report.items()) {
      divisor = Grain.common(divisor, item.tick());
    }
    for (LastReading reading : report.latest()) {
      divisor = Grain.common(divisor, reading.tick());
    }
    Grain grain = Grain.dividing(divisor);
    grain.write(out);
    grain.writeTime(out, report.tick());
    if (lags) {
      grain.writeTime(out, report.tick() - report.settled());
    }
    ReadingsCodec.write(out, report.latest(), grain, report.tick());
    for (Item item : report.items()) {
      out.u8(kindOf(item) << 5 | item.channel());
      grain.writeTime(out, report.tick() - item.tick());
      if (item instanceof Item.Range range) {
        long base = base(report.latest(), item.channel());
        out.sint(range.low() + toMiddle(range.width(), !report.latest().isEmpty()) - base)
            .uint(range.width())
            .sint(range.slope());
      } else if (item instanceof Item.Exact exact) {
        out.sint(exact.value() - base(report.latest(), item.channel()));
      } else if (item instanceof Item.Step step) {
        out.sint(step.size()).uint(step.periods());
      } else if (item instanceof Item.State state) {
        out.uint(CONDITIONS.indexOf(state.condition())).uint(state.measure());
      }
    }
    return out;
  }

  static Report read(WireReader in, Origin origin, boolean lags, boolean hasReadings)
      throws WireFormatException {
    Grain grain = Grain.read(in);
    long tick = grain.readTime(in, "tick", Grain.MAX_TICK);
    long settled = lags ? tick - grain.readTime(in, "lag", tick) : tick;
    List<LastReading> latest = hasReadings ? ReadingsCodec.read(in, grain, tick) : List.of();
    List<Item> items = new ArrayList<>();
    while (in.hasMore()) {
      int first = in.u8();
      int channel = first & 0x1F;
      items.add(
          readItem(
              in,
              first >> 5,
              channel,
              tick - grain.readTime(in, "age", tick),
              base(latest, channel),
              hasReadings));
    }
    return new Report(origin, tick, settled, items, latest);
  }

  /**
   * A channel's values are written as differences from its last reading, which saves a byte each.
   */
  private static long base(List<LastReading> latest, int channel) {
    for (LastReading reading : latest) {
      if (reading.channel() == channel) {
        return reading.value();
      }
    }
    return 0;
  }

  /** The last reading is nearer to a range's middle than to its low edge. */
  private static long toMiddle(long width, boolean hasReadings) {
    return hasReadings ? width / 2 : 0;
  }

  private static int kindOf(Item item) {
    if (item instanceof Item.Exact exact) {
      return FIRST_EXACT + MARKS.indexOf(exact.mark());
    } else if (item instanceof Item.Range) {
      return RANGE;
    } else if (item instanceof Item.Step) {
      return STEP;
    }
    return item instanceof Item.State ? STATE : END;
  }

  private static Item readItem(
      WireReader in, int kind, int channel, long tick, long base, boolean hasReadings)
      throws WireFormatException {
    return switch (kind) {
      case RANGE -> {
        long level = base + in.sint();
        long width = in.uint("width", 0, 2 * MAX_COUNT);
        long low =
            WireReader.within("low", level - toMiddle(width, hasReadings), -MAX_COUNT, MAX_COUNT);
        yield new Item.Range(channel, tick, low, width, in.sint("slope", MAX_COUNT));
      }
      case END -> new Item.End(channel, tick);
      case STEP -> new Item.Step(channel, tick, in.sint("size", 2 * MAX_COUNT), in.uint());
      case STATE ->
          new Item.State(
              channel,
              tick,
              CONDITIONS.get((int) in.uint("condition", 0, CONDITIONS.size() - 1)),
              in.uint("measure", 0, 2 * MAX_COUNT));
      default -> {
        WireReader.within("item kind", kind, 0, FIRST_EXACT + MARKS.size() - 1);
        yield new Item.Exact(
            channel, tick, RecordCodec.readCount(in, "value", base), MARKS.get(kind - FIRST_EXACT));
      }
    };
  }
}
