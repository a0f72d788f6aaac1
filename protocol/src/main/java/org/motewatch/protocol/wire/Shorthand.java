package org.motewatch.protocol.wire;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.record.Origin;

/**
 * Lays records end to end for one link, and leaves out what follows from the node's record before:
 * its boot, its sequence number and most of its tick. Each end of the link keeps one, and shows it
 * the same records in the same order. A new one may start writing at any time, since it assumes
 * nothing.
 */
public final class Shorthand {
  /** In place of a type: the payload follows as it is. */
  private static final int VERBATIM = 15;

  /**
   * In place of a type: the usual record, a report with readings in the grain of the one before.
   */
  private static final int NEXT_REPORT = 14;

  /** In place of a length: a byte with the length follows. */
  private static final int LONG = 15;

  /** A record's header. Types without a leading tick have no grain, and the tick 0. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Head(int type, Origin origin, @Nullable Grain grain, long tick, byte[] rest) {}

  private record Last(int boot, long sequence, @Nullable Grain grain, long tick) {}

  private final Map<Integer, Last> lastOf = new HashMap<>();

  /** The payload as it is to be sent next. Any bytes will do. If it is sent, call {@link #note}. */
  public byte[] shorten(byte[] payload) {
    Head head = headOf(payload);
    Last last = head == null ? null : lastOf.get(head.origin().node());
    if (head == null
        || last == null
        || head.origin().boot() != last.boot()
        || head.origin().sequence() != last.sequence() + 1) {
      return start(VERBATIM, payload.length).bytes(payload).toBytes();
    }
    Grain grain = head.grain();
    if (head.type() == RecordCodec.READINGS_REPORT
        && grain != null
        && grain.equals(last.grain())
        && head.tick() >= last.tick()) {
      return start(NEXT_REPORT, head.rest().length)
          .uint(head.origin().node())
          .uint(grain.count(head.tick() - last.tick()))
          .bytes(head.rest())
          .toBytes();
    }
    WireWriter out = start(head.type(), head.rest().length).uint(head.origin().node());
    if (grain != null) {
      grain.write(out);
      out.sint(grain.count(head.tick()) - grain.count(last.tick()));
    }
    return out.bytes(head.rest()).toBytes();
  }

  public void note(byte[] payload) {
    Head head = headOf(payload);
    if (head != null) {

      lastOf.put(
          head.origin().node(),
          new Last(head.origin().boot(), head.origin().sequence(), head.grain(), head.tick()));
    }
  }

  /** Reads the next payload, and notes it. */
  public byte[] expand(WireReader in) throws WireFormatException {
    int first = in.u8();
    int length = (first & LONG) == LONG ? in.u8() : first & LONG;
    WireWriter payload = first >> 4 == VERBATIM ? new WireWriter() : restoreHead(first >> 4, in);
    byte[] whole = payload.bytes(in.bytes(length)).toBytes();
    note(whole);
    return whole;
  }

  private WireWriter restoreHead(int code, WireReader in) throws WireFormatException {
    int node = (int) in.uint("node", 1, RecordCodec.MAX_NODE);
    Last last = lastOf.get(node);
    if (last == null) {
      throw new WireFormatException("no record of node " + node + " came before this short one");
    }
    int type = code == NEXT_REPORT ? RecordCodec.READINGS_REPORT : code;
    WireWriter out =
        RecordCodec.writeHeader(type, new Origin(node, last.boot(), last.sequence() + 1));
    if (RecordCodec.leadsWithTick(type)) {
      Grain grain = code == NEXT_REPORT ? last.grain() : Grain.read(in);
      if (grain == null) {
        throw new WireFormatException("no record of node " + node + " gave the grain of this one");
      }
      grain.write(out);
      long count =
          grain.count(last.tick())
              + (code == NEXT_REPORT
                  ? in.uint("advance", 0, Grain.MAX_TICK)
                  : in.sint("advance", Grain.MAX_TICK));
      out.uint(WireReader.within("tick", count, 0, Grain.MAX_TICK));
    }
    return out;
  }

  private static WireWriter start(int type, int length) {
    WireWriter out = new WireWriter().u8(type << 4 | Math.min(LONG, length));
    return length < LONG ? out : out.u8(length);
  }

  /** Null if the payload does not start as a record does. */
  private static @Nullable Head headOf(byte[] payload) {
    try {
      WireReader in = new WireReader(payload);
      int type = RecordCodec.readType(in);
      Origin origin = RecordCodec.readOrigin(in);
      Grain grain = RecordCodec.leadsWithTick(type) ? Grain.read(in) : null;
      long tick = grain == null ? 0 : grain.readTime(in, "tick", Grain.MAX_TICK);
      return type >= NEXT_REPORT ? null : new Head(type, origin, grain, tick, in.rest());
    } catch (WireFormatException e) {
      return null;
    }
  }
}
