package org.motewatch.gateway.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.motewatch.protocol.admission.Admission;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.NodeRecord;

/** Records from one child, which are acknowledged and judged once they are on disk. */
public final class StoreRequest {
  final Station station;
  final IncomingBatch batch;
  final List<NodeRecord> records = new ArrayList<>();
  private final List<byte[]> payloads = new ArrayList<>();

  StoreRequest(Station station, IncomingBatch batch) {
    this.station = station;
    this.batch = batch;
    Admission.admit(
        batch,
        (record, payload) -> {
          records.add(record);
          payloads.add(payload);
        },
        station::count);
  }

  /** The records as they came over the wire. */
  public List<byte[]> payloads() {
    return Collections.unmodifiableList(payloads);
  }
}
