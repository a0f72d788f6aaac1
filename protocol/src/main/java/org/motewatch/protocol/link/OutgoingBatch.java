package org.motewatch.protocol.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.motewatch.protocol.wire.Shorthand;
import org.motewatch.protocol.wire.WireWriter;

/** Parcels laid end to end and cut into full frames, with what the parent still lacks of them. */
final class OutgoingBatch {
  static final int MAX_FRAGMENTS = 16;

  private final int number;
  private final List<Parcel> parcels = new ArrayList<>();
  private final byte[] bytes;
  private final int fragmentBytes;
  private final int fragments;

  /** One bit for each fragment. */
  private int missing;

  private int toSend;

  OutgoingBatch(int number, Iterable<Parcel> waiting, Shorthand shorthand, int fragmentBytes) {
    this.number = number;
    this.fragmentBytes = fragmentBytes;
    WireWriter out = new WireWriter();
    for (Parcel parcel : waiting) {
      byte[] payload = parcel.payload();
      byte[] entry = shorthand.shorten(payload);
      if (out.length() + entry.length > MAX_FRAGMENTS * fragmentBytes) {
        break;
      }
      out.bytes(entry);
      shorthand.note(payload);
      parcels.add(parcel);
    }
    this.bytes = out.toBytes();
    this.fragments = (bytes.length + fragmentBytes - 1) / fragmentBytes;
    this.missing = (1 << fragments) - 1;
    this.toSend = missing;
  }

  int number() {
    return number;
  }

  List<Parcel> parcels() {
    return parcels;
  }

  boolean isUrgent() {
    return parcels.get(0).urgent();
  }

  /** Whether this round has frames left. Its last frame asks for an answer. */
  boolean hasMoreToSend() {
    return toSend != 0;
  }

  /** After a round with no answer, one fragment is enough to ask again. */
  byte[] nextFragment() {
    if (toSend == 0) {
      toSend = Integer.highestOneBit(missing);
    }
    int index = Integer.numberOfTrailingZeros(toSend);
    toSend &= toSend - 1;
    int start = index * fragmentBytes;
    return new WireWriter()
        .u8(index << 4 | (fragments - 1))
        .bytes(Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + fragmentBytes)))
        .toBytes();
  }

  void parentLacks(int lacking) {
    if ((missing & lacking) != 0) {
      missing &= lacking;
    }
    toSend = missing;
  }
}
