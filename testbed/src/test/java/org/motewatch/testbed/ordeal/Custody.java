package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/** Follows each record from its node's disk to the gateway's. */
final class Custody {
  private final Ordeal ordeal;

  /** With the gateway's time of their arrival. */
  private final Map<NodeRecord, Long> stored = new LinkedHashMap<>();

  private final Set<NodeRecord> excused = new HashSet<>();

  Custody(Ordeal ordeal) {
    this.ordeal = ordeal;
  }

  static NodeRecord decode(byte[] payload) {
    try {
      return RecordCodec.decode(payload);
    } catch (WireFormatException e) {
      throw new AssertionError("a core wrote what is no record", e);
    }
  }

  /** These were on a card that is gone, or were forged. */
  void excuse(List<NodeRecord> records) {
    excused.addAll(records);
  }

  void stored(NodeRecord record, long time) {
    if (stored.putIfAbsent(record, time) != null) {
      ordeal.broken(Promise.NOTHING_LOST, "stored twice: %s", record);
    }
  }

  /** At this moment another disk must have it. */
  void erased(int node, Parcel parcel) {
    NodeRecord record = decode(parcel.payload());
    if (!stored.containsKey(record)
        && !excused.contains(record)
        && ordeal.nodes.stream().noneMatch(other -> other.holds(parcel))) {
      ordeal.broken(Promise.NOTHING_LOST, "node %d erased the last copy of %s", node, record);
    }
  }

  Map<NodeRecord, Long> stored() {
    return stored;
  }

  boolean isStored(Life.Made made) {
    return stored.containsKey(made.record());
  }

  /** The gateway's time; NEVER if it did not arrive. */
  long arrivalOf(Life.Made made) {
    return stored.getOrDefault(made.record(), NEVER);
  }

  void checkAllArrived() {
    for (Life life : ordeal.lives) {
      life.made.stream()
          .filter(made -> !isStored(made) && !excused.contains(made.record()))
          .forEach(made -> ordeal.broken(Promise.NOTHING_LOST, "never stored: %s", made.record()));
    }
    ordeal.nodes.stream()
        .filter(node -> !node.isDrained())
        .forEach(node -> ordeal.broken(Promise.NOTHING_LOST, "node %d never drained", node.number));
  }
}
