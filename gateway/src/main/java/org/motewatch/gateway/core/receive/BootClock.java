package org.motewatch.gateway.core.receive;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.time.Dating;

/** Dates one boot's ticks from its clock marks, following the node's drift. */
final class BootClock {
  private static final int MARKS_KEPT = 16;

  private final NavigableMap<Long, Dating> marks = new TreeMap<>();
  private long bootTime;

  boolean isSet() {
    return !marks.isEmpty();
  }

  long bootTime() {
    return bootTime;
  }

  long lastMarkTime() {
    return marks.lastEntry().getValue().time();
  }

  void add(ClockMark mark) {
    if (marks.isEmpty()) {
      bootTime = mark.time() - mark.tick();
    }
    marks.put(mark.tick(), new Dating(mark.tick(), mark.time(), 0));
    // Each drift follows from the mark before, and marks may come in any order.
    for (Map.Entry<Long, Dating> later : marks.tailMap(mark.tick()).entrySet()) {
      Map.Entry<Long, Dating> earlier = marks.lowerEntry(later.getKey());
      if (earlier != null) {
        later.setValue(earlier.getValue().corrected(later.getKey(), later.getValue().time()));
      }
    }
    if (marks.size() > MARKS_KEPT) {
      marks.pollFirstEntry();
    }
  }

  /** From the last mark that the node had made by then, so that later marks change nothing. */
  Dating datingOf(NodeRecord record) {
    Map.Entry<Long, Dating> earlier = marks.lowerEntry(Delivery.tickOf(record));
    return (earlier == null ? marks.firstEntry() : earlier).getValue();
  }

  void transfer(StateIo io) {
    bootTime = io.i64(bootTime);
    io.values(marks, Dating::tick, () -> new Dating(0, 0, 0), io::dating);
  }
}
