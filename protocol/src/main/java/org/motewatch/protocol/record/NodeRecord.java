package org.motewatch.protocol.record;

/** One message from a node to the gateway. */
public sealed interface NodeRecord
    permits NodeInfo,
        ChannelInfo,
        ClockMark,
        Report,
        Alarm,
        ChannelStatus,
        Gap,
        WindowClusters,
        Health,
        SchemeRecord {
  int MAX_BYTES = 240;
  int MAX_CHANNELS = 32;
  int MAX_NAME_BYTES = 200;

  Origin origin();

  /** Whether it overtakes routine records on every hop. */
  default boolean urgent() {
    return false;
  }
}
