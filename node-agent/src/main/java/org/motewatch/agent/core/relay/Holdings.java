package org.motewatch.agent.core.relay;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.motewatch.protocol.admission.Admission;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.RecordSplitter;

/**
 * Keeps a node's own records and its children's within bounds, until the parent has them. Nothing
 * is sent or acknowledged before the shell has confirmed its write, but for alarms when the disk
 * has failed.
 */
public final class Holdings {
  /** Room beyond the bound, so that a full outbox still takes alarms. */
  private static final int RESERVE_BYTES = 4096;

  static final long AT_ONCE = 0;

  private final int node;
  private final long capacity;
  private final Station station;
  private final Consumer<WriteRequest> disk;
  private final Set<Long> ownIds = new HashSet<>();

  /** The urgent parcels that have left, or will, while their write is still to be confirmed. */
  private final Set<Long> sentAhead = new HashSet<>();

  private long nextId;
  private long ownBytes;
  private long relayedBytes;
  private long holdUntil;

  public Holdings(int node, long capacity, Station station, Consumer<WriteRequest> disk) {
    this.node = node;
    this.capacity = capacity;
    this.station = station;
    this.disk = disk;
  }

  /** Takes up what earlier boots left on disk. */
  public void restore(List<Parcel> kept) {
    for (Parcel parcel : kept) {
      nextId = Math.max(nextId, parcel.id() + 1);
      count(parcel, RecordCodec.isFrom(node, parcel.payload()));
      station.enqueue(parcel, AT_ONCE, 0);
    }
  }

  /**
   * Children's routine records wait for this tick, or for one of the node's own, to share frames.
   */
  public void holdUntil(long tick) {
    holdUntil = tick;
  }

  public boolean isEmpty() {
    return ownBytes + relayedBytes == 0;
  }

  /**
   * Keeps a child's batch, or refuses it whole when there is no room.
   *
   * @param takeOver true for a record that the scheme will merge instead of passing it on
   */
  public boolean relay(IncomingBatch batch, BiPredicate<NodeRecord, Parcel> takeOver) {
    List<NodeRecord> records = new ArrayList<>();
    List<Parcel> parcels = new ArrayList<>();
    Admission.admit(
        batch,
        (record, bytes) -> {
          records.add(record);
          parcels.add(new Parcel(nextId++, bytes, record.urgent()));
        },
        station::count);
    if (!hasRoom(relayedBytes, parcels.stream().allMatch(Parcel::urgent))) {
      return false;
    }
    parcels.forEach(parcel -> count(parcel, false));
    LongConsumer onWritten =
        now -> {
          station.stored(batch);
          for (int i = 0; i < parcels.size(); i++) {
            if (!takeOver.test(records.get(i), parcels.get(i))) {
              send(parcels.get(i), holdUntil, now);
            }
          }
        };
    disk.accept(new WriteRequest(parcels, List.of(), onWritten));
    return true;
  }

  public void written(WriteRequest request, long now) {
    request.confirm(now);
  }

  /** The write has failed, and will be tried again. Its alarms do not wait for that. */
  public void notWritten(WriteRequest request, long now) {
    for (Parcel parcel : request.added()) {
      if (parcel.urgent() && sentAhead.add(parcel.id())) {
        station.enqueue(parcel, AT_ONCE, now);
      }
    }
  }

  public void delivered(List<Parcel> parcels) {
    parcels.forEach(this::uncount);
    disk.accept(new WriteRequest(List.of(), parcels, now -> {}));
  }

  boolean hasRoomFor(int origin, boolean alarm) {
    return hasRoom(origin == node ? ownBytes : relayedBytes, alarm);
  }

  /**
   * Keeps a record that was made here, in place of those that it has absorbed. A proxy's devices
   * count as its children.
   *
   * @return into how many records it was split
   */
  int keep(NodeRecord record, List<Parcel> absorbed, long due) {
    boolean own = record.origin().node() == node;
    absorbed.forEach(this::uncount);
    List<Parcel> parcels = new ArrayList<>();
    for (byte[] part : RecordSplitter.encode(record)) {
      Parcel parcel = new Parcel(nextId++, part, record.urgent());
      count(parcel, own);
      parcels.add(parcel);
    }
    // A full outbox makes no more reports, so there is none to wait for.
    long leaves = hasRoomFor(record.origin().node(), false) ? due : AT_ONCE;
    disk.accept(
        new WriteRequest(
            parcels,
            absorbed,
            now ->
                parcels.forEach(
                    one -> send(one, own ? leaves : Math.max(leaves, holdUntil), now))));
    return parcels.size();
  }

  private void send(Parcel parcel, long due, long now) {
    if (!sentAhead.remove(parcel.id())) {
      station.enqueue(parcel, due, now);
    }
  }

  private boolean hasRoom(long usedBytes, boolean alarm) {
    return usedBytes < capacity + (alarm ? RESERVE_BYTES : 0);
  }

  private void count(Parcel parcel, boolean own) {
    if (own) {
      ownIds.add(parcel.id());
      ownBytes += parcel.size();
    } else {
      relayedBytes += parcel.size();
    }
  }

  private void uncount(Parcel parcel) {
    if (ownIds.remove(parcel.id())) {
      ownBytes -= parcel.size();
    } else {
      relayedBytes -= parcel.size();
    }
  }
}
