package org.motewatch.gateway.core.alarm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.StateIo;

/** The channels of one node's name, and what its latest boot has said of itself. */
final class NodeAlarms {
  private static final long NO_BOOT = Long.MAX_VALUE;

  final String name;
  int number;

  /** These are not saved, since the boots describe themselves again after a restore. */
  @Nullable Description description;

  long bootTime = Long.MIN_VALUE;
  Moment lastStatus = Moment.NONE;

  /** The last boot that has sent ranges with no readings, as version 1 of the wire does. */
  long bootWithoutReadings = NO_BOOT;

  private final AlarmOutput output;
  private final List<ChannelAlarms> channels = new ArrayList<>(2);

  NodeAlarms(String name, int number, AlarmOutput output) {
    this.name = name;
    this.number = number;
    this.output = output;
  }

  Collection<ChannelAlarms> channels() {
    return channels;
  }

  ChannelAlarms channel(String channel) {
    for (ChannelAlarms known : channels) {
      if (known.channel.equals(channel)) {
        return known;
      }
    }
    ChannelAlarms fresh = new ChannelAlarms(name, channel, output);
    channels.add(fresh);
    followPlan(fresh);
    return fresh;
  }

  /** A gateway's file of format 1 has no limits, which does not mean that they were removed. */
  void followPlan(ChannelAlarms channel) {
    if (output.plan().knowsLimits()) {
      channel.plan(output.plan().limitsOf(number, name, channel.channel));
    }
  }

  /** The number of its latest boot that is described. */
  long boot() {
    return description == null ? NO_BOOT : description.node().origin().boot();
  }

  List<String> describedChannels() {
    Description known = description;
    return known == null
        ? List.of()
        : IntStream.range(0, known.node().channels())
            .mapToObj(c -> known.channel(c).name())
            .toList();
  }

  NodeAlarms transfer(StateIo io) {
    number = io.i32(number);
    bootWithoutReadings = io.i64(bootWithoutReadings);
    io.each(
        channels,
        () -> new ChannelAlarms(name, "", output),
        one -> {
          String channel = io.text(one.channel);
          return (io.isRestoring() ? new ChannelAlarms(name, channel, output) : one).transfer(io);
        });
    return this;
  }
}
