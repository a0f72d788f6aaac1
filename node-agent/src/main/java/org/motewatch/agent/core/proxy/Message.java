package org.motewatch.agent.core.proxy;

import java.util.List;
import java.util.Map;

/** What a source has heard of one device. */
public sealed interface Message {
  /** As its source calls it. */
  String device();

  /**
   * Values that hold until the device says otherwise.
   *
   * @param values by channel; NaN says that a channel has none any more
   * @param stamp the same as the last message's only if it is that one again; empty if none tells
   */
  record Values(String device, Map<String, Double> values, String stamp) implements Message {}

  /**
   * Samples at a steady interval, oldest first. The last was taken one interval ago.
   *
   * @param stamp as for {@link Values}
   */
  record Samples(String device, long interval, List<Map<String, Double>> samples, String stamp)
      implements Message {}

  /** Values that the device once had. Nobody knows when, or whether it still lives. */
  record Recollection(String device, Map<String, Double> values) implements Message {}

  /** The device has been removed, or goes by another name now. */
  record Removal(String device) implements Message {}
}
