package org.motewatch.protocol.admission;

import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/** Lets a child speak only for the nodes whose planned routes pass, or once passed, through it. */
public final class Admission {
  private Admission() {}

  /**
   * Hands on each record of a batch with its bytes. One that is malformed or not the child's to
   * send is counted and left out, since holding it would block the link for good.
   */
  public static void admit(
      IncomingBatch batch, BiConsumer<NodeRecord, byte[]> admitted, Consumer<Refusal> refused) {
    Set<Integer> origins = batch.link().origins();
    for (byte[] payload : batch.payloads()) {
      try {
        NodeRecord record = RecordCodec.decode(payload);
        if (origins.contains(record.origin().node()) && holdsOnly(record, origins)) {
          admitted.accept(record, payload);
        } else {
          refused.accept(Refusal.NOT_AUTHORISED);
        }
      } catch (WireFormatException e) {
        refused.accept(Refusal.MALFORMED);
      }
    }
  }

  private static boolean holdsOnly(NodeRecord record, Set<Integer> origins) {
    return !(record instanceof WindowClusters clusters)
        || clusters.candidates().stream().allMatch(reading -> origins.contains(reading.node()));
  }
}
