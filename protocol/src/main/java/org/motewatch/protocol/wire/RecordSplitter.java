package org.motewatch.protocol.wire;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.WindowClusters;

/** Encodes a record of any size as consecutive records that each fit and stand alone. */
public final class RecordSplitter {
  private RecordSplitter() {}

  /** The parts take the record's own sequence number and those that follow it. */
  public static List<byte[]> encode(NodeRecord record) {
    List<byte[]> parts = new ArrayList<>();
    split(record, record.origin(), parts);
    return parts;
  }

  private static void split(NodeRecord record, Origin first, List<byte[]> parts) {
    byte[] whole = RecordCodec.encode(record);
    if (whole.length <= NodeRecord.MAX_BYTES) {
      parts.add(whole);
    } else if (record instanceof Report report
        && report.items().size() + report.latest().size() > 1) {
      int half = (report.items().size() + report.latest().size()) / 2;
      int items = Math.min(half, report.items().size());
      int readings = half - items;
      long tick = report.tick();
      split(
          new Report(
              next(first, parts),
              tick,
              0,
              head(report.items(), items),
              head(report.latest(), readings)),
          first,
          parts);
      split(
          new Report(
              next(first, parts),
              tick,
              report.settled(),
              tail(report.items(), items),
              tail(report.latest(), readings)),
          first,
          parts);
    } else if (record instanceof ChannelStatus status && status.limits().size() > 1) {
      int half = status.limits().size() / 2;
      split(status.part(next(first, parts), head(status.limits(), half)), first, parts);
      split(status.part(next(first, parts), tail(status.limits(), half)), first, parts);
    } else if (record instanceof WindowClusters all
        && all.ranges().size() + all.candidates().size() > 1) {
      int half = (all.ranges().size() + all.candidates().size()) / 2;
      int ranges = Math.min(half, all.ranges().size());
      int candidates = half - ranges;
      split(
          new WindowClusters(
              next(first, parts),
              all.window(),
              all.readings(),
              head(all.ranges(), ranges),
              head(all.candidates(), candidates)),
          first,
          parts);
      split(
          new WindowClusters(
              next(first, parts),
              all.window(),
              0,
              tail(all.ranges(), ranges),
              tail(all.candidates(), candidates)),
          first,
          parts);
    } else {
      throw new IllegalArgumentException("a record of " + whole.length + " bytes cannot be split");
    }
  }

  private static Origin next(Origin first, List<byte[]> parts) {
    return new Origin(first.node(), first.boot(), first.sequence() + parts.size());
  }

  private static <T> List<T> head(List<T> list, int count) {
    return list.subList(0, count);
  }

  private static <T> List<T> tail(List<T> list, int count) {
    return list.subList(count, list.size());
  }
}
