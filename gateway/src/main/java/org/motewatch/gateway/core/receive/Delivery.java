package org.motewatch.gateway.core.receive;

import java.util.Comparator;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.time.Windows;

/**
 * A record whose boot is described and dated.
 *
 * @param bootTime orders a node's boots
 */
public record Delivery(NodeRecord record, Dating dating, long bootTime) {
  /** An order that does not depend on how the records arrived. */
  public static final Comparator<Delivery> ORDER =
      Comparator.<Delivery>comparingInt(delivery -> delivery.record.origin().node())
          .thenComparingLong(Delivery::bootTime)
          .thenComparingLong(delivery -> delivery.record.origin().sequence());

  public static final Delivery BLANK =
      new Delivery(new Gap(new Origin(0, 0, 0), 0, 0), new Dating(0, 0, 0), 0);

  /** The window that this record speaks of. A node's clock may close a window a little late. */
  public long window(Windows windows) {
    if (record instanceof WindowClusters clusters) {
      return clusters.window();
    }

    return windows.indexAt(Math.max(bootTime, dating.timeAt(tickOf(record)) - windows.grace()));
  }

  /** Such a record belongs to no window. */
  public boolean isOfLimits() {
    return record instanceof ChannelStatus || record instanceof Alarm;
  }

  boolean isDatedAs(Delivery other) {
    return dating.agreesWith(other.dating);
  }

  public Delivery transfer(StateIo io) {
    return new Delivery(io.record(record), io.dating(dating), io.i64(bootTime));
  }

  /** 0 for a record that has none. */
  public static long tickOf(NodeRecord record) {
    if (record instanceof Report report) {
      return report.tick();
    } else if (record instanceof ChannelStatus status) {
      return status.tick();
    } else if (record instanceof Alarm alarm) {
      return alarm.tick();
    }
    return record instanceof Gap gap ? gap.tick() : 0;
  }
}
