package org.motewatch.agent.core.relay;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.List;
import java.util.function.Function;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;

/** Numbers the records of one boot, and says what was given up when there was no room for them. */
public final class Outbox {
  private final int node;
  private final int boot;
  private final Holdings holdings;
  private long sequence;
  private long gapFrom = NEVER;
  private long gapTo;
  private long drops;

  public Outbox(int node, int boot, Holdings holdings) {
    this.node = node;
    this.boot = boot;
    this.holdings = holdings;
  }

  /**
   * Asks for room for the news of one stretch of ticks. Without room the stretch becomes a gap,
   * which is reported as soon as there is room again. The newest news is what gives way, so that
   * all that was kept can still be confirmed.
   */
  public boolean makeRoom(long from, long to) {
    if (isFull()) {
      noteGap(from, to);
      return false;
    }
    if (gapFrom != NEVER) {
      add(origin -> new Gap(origin, gapFrom, gapTo));
      gapFrom = NEVER;
    }
    return true;
  }

  /** How often news was given up for want of room. */
  public long drops() {
    return drops;
  }

  public boolean isFull() {
    return !holdings.hasRoomFor(node, false);
  }

  public void noteGap(long from, long to) {
    gapFrom = Math.min(gapFrom, from);
    gapTo = to;
    drops++;
  }

  /** Whether a gap is still to be reported, so that the node may not stay silent. */
  public boolean owesGap() {
    return gapFrom != NEVER;
  }

  public void add(Function<Origin, NodeRecord> maker) {
    replace(List.of(), maker);
  }

  /** Sends a record once more, under its own number, with the next frame that leaves. */
  public void repeat(NodeRecord record) {
    holdings.keep(record, List.of(), NEVER);
  }

  /** Adds a record in place of children's records that it has absorbed. */
  public void replace(List<Parcel> absorbed, Function<Origin, NodeRecord> maker) {
    write(maker, absorbed, Holdings.AT_ONCE);
  }

  /** False if even the reserve is used up. */
  public boolean addAlarm(Function<Origin, NodeRecord> maker) {
    boolean room = holdings.hasRoomFor(node, true);
    if (room) {
      add(maker);
    }
    return room;
  }

  /** Nothing can be dated before a boot's first mark; later ones wait for a frame that leaves. */
  public void addClockMark(long tick, long time, boolean first) {
    if (first || !isFull()) {
      write(
          origin -> new ClockMark(origin, tick, time), List.of(), first ? Holdings.AT_ONCE : NEVER);
    }
  }

  private void write(Function<Origin, NodeRecord> maker, List<Parcel> absorbed, long due) {
    sequence += holdings.keep(maker.apply(new Origin(node, boot, sequence)), absorbed, due);
  }
}
