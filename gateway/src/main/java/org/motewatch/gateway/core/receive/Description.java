package org.motewatch.gateway.core.receive;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.WindowClusters;

/** What one boot of a node has said of itself. */
public final class Description {
  private @Nullable NodeInfo node;
  private final NavigableMap<Integer, ChannelInfo> channels = new TreeMap<>();

  public void add(NodeRecord record) {
    if (record instanceof NodeInfo info) {
      node = info;
    } else if (record instanceof ChannelInfo info) {
      channels.put(info.channel(), info);
    }
  }

  public boolean isComplete() {
    return node != null && channels.headMap(node.channels()).size() == node.channels();
  }

  public NodeInfo node() {
    return Objects.requireNonNull(node);
  }

  public ChannelInfo channel(int index) {
    return Objects.requireNonNull(channels.get(index));
  }

  /** A channel's counts in its own unit. */
  public double value(int channel, double counts) {
    return counts / ChannelInfo.countsPerUnit(channel(channel).decimals());
  }

  /** Whether the record names only channels that are described. */
  boolean explains(NodeRecord record) {
    long used = 0;
    if (record instanceof Report report) {
      for (Item item : report.items()) {
        used |= 1L << item.channel();
      }
      for (LastReading reading : report.latest()) {
        used |= 1L << reading.channel();
      }
    } else if (record instanceof ChannelStatus status) {
      used = 1L << status.channel();
    } else if (record instanceof Alarm alarm) {
      used = 1L << alarm.channel();
    } else if (record instanceof WindowClusters clusters) {
      for (WindowClusters.Box box : clusters.ranges()) {
        used |= box.channels();
      }
      for (WindowClusters.Candidate candidate : clusters.candidates()) {
        used |= candidate.channels();
      }
    }
    return used >> node().channels() == 0;
  }

  public void transfer(StateIo io) {
    List<NodeRecord> records = new ArrayList<>(channels.values());
    if (node != null) {
      records.add(node);
    }
    io.records(records);
    records.forEach(this::add);
  }
}
