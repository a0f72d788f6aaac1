package org.motewatch.agent.core.relay;

import java.util.List;
import java.util.function.LongConsumer;
import org.motewatch.protocol.link.Parcel;

/** One atomic change to the outbox on disk. */
public final class WriteRequest {
  private final List<Parcel> added;
  private final List<Parcel> erased;
  private final LongConsumer onWritten;

  WriteRequest(List<Parcel> added, List<Parcel> erased, LongConsumer onWritten) {
    this.added = List.copyOf(added);
    this.erased = List.copyOf(erased);
    this.onWritten = onWritten;
  }

  public List<Parcel> added() {
    return added;
  }

  public List<Parcel> erased() {
    return erased;
  }

  void confirm(long now) {
    onWritten.accept(now);
  }
}
