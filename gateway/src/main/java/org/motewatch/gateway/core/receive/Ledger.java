package org.motewatch.gateway.core.receive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.News.Enclosure;
import org.motewatch.gateway.core.news.News.Status;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.time.Windows;

/** One boot's enclosures. It is given the boot's records in sequence, since only that confirms. */
final class Ledger {
  /** The node of a range that several nodes' readings were merged into. */
  private static final String MERGED = "*";

  private final Description description;
  private final Consumer<News> news;
  private final NavigableMap<Integer, Band> standing = new TreeMap<>();

  /** By which the standing ranges are dated. */
  private Dating dating = new Dating(0, 0, 0);

  /** Every reading before this tick is accounted for. */
  private long settledTick;

  Ledger(Description description, Consumer<News> news) {
    this.description = description;
    this.news = news;
  }

  void add(Report report, Dating next) {
    dateBy(next);
    for (Item item : report.items()) {
      int channel = item.channel();
      long time = dating.timeAt(item.tick());
      if (item instanceof Item.Range range) {
        confirm(channel, standing.put(channel, Band.of(range, description, dating)), time - 1);
      } else if (item instanceof Item.End) {
        confirm(channel, standing.remove(channel), time);
      } else if (item instanceof Item.Exact exact) {
        point(description.node().name(), channel, time, exact.value());
      }
    }
    for (LastReading reading : report.latest()) {
      if (reading.tick() >= settledTick && !report.hasExact(reading)) {
        point(
            description.node().name(),
            reading.channel(),
            dating.timeAt(reading.tick()),
            reading.value());
      }
    }
    settledTick = Math.max(settledTick, report.settled());
  }

  /** A boot's first reading and those of alarms are shown, so the history must have them too. */
  void add(ChannelStatus status, Dating own) {
    if (status.source() == ChannelStatus.Source.READ && (status.urgent() || settledTick == 0)) {
      point(
          description.node().name(),
          status.channel(),
          own.timeAt(status.readTick()),
          status.value());
    }
  }

  /** Of a report that was given up on, only the exact readings still mean something. */
  void addLate(Report report, Dating own) {
    for (Item item : report.items()) {
      if (item instanceof Item.Exact exact) {
        point(description.node().name(), item.channel(), own.timeAt(item.tick()), exact.value());
      }
    }
  }

  void add(Gap gap, Dating next) {
    dateBy(next);
    settledTick = gap.from();
    publishConfirmed();
    gapUntil(dating.timeAt(gap.tick()), news::accept);
    standing.clear();
    settledTick = gap.tick();
  }

  void add(WindowClusters clusters, Windows windows, IntFunction<String> names) {
    long start = windows.start(clusters.window());
    for (WindowClusters.Box box : clusters.ranges()) {
      int[] channels = WindowClusters.channelsIn(box.channels()).toArray();
      for (int k = 0; k < channels.length; k++) {
        double low = description.value(channels[k], box.low().get(k).doubleValue());
        double high = description.value(channels[k], box.high().get(k).doubleValue());
        publish(
            MERGED,
            channels[k],
            new Band(start, low, high, 0),
            start + windows.length() - 1,
            Status.CONFIRMED);
      }
    }
    for (WindowClusters.Candidate reading : clusters.candidates()) {
      int[] channels = WindowClusters.channelsIn(reading.channels()).toArray();
      for (int k = 0; k < channels.length; k++) {
        point(
            names.apply(reading.node()),
            channels[k],
            start + reading.offset(),
            reading.values().get(k));
      }
    }
  }

  /** A node's ranges move with its ticks, so they are cut and shifted where its dating changes. */
  void dateBy(Dating next) {
    Dating old = dating;
    dating = next;
    if (next.agreesWith(old)) {
      return;
    }
    for (Map.Entry<Integer, Band> entry : standing.entrySet()) {
      Band rest = entry.getValue().notBefore(old.timeAt(settledTick));
      long from =
          next.timeAt(
              rest.from() == old.timeAt(settledTick) ? settledTick : old.tickAt(rest.from()));
      // A small correction leaves no hole. When the clock is set, the time that it skips never was.
      boolean small = from > rest.from() && from - rest.from() < description.node().period();
      confirm(entry.getKey(), entry.getValue(), (small ? from : rest.from()) - 1);
      entry.setValue(
          new Band(
              from,
              rest.low(),
              rest.high(),
              rest.slope() * (1 + old.drift()) / (1 + next.drift())));
    }
  }

  /** Records are missing that may have replaced the ranges, so each is unknown until its next. */
  void loseRanges() {
    publishConfirmed();
    for (int channel = 0; channel < description.node().channels(); channel++) {
      standing.put(channel, Band.unknownFrom(settled()));
    }
  }

  /** The standing ranges as far as they are confirmed. */
  void confirmed(Consumer<Enclosure> ranges) {
    standing.forEach(
        (channel, band) ->
            tell(
                ranges, description.node().name(), channel, band, settled() - 1, Status.CONFIRMED));
  }

  void assumedUntil(long until, Consumer<Enclosure> ranges) {
    standing.forEach(
        (channel, band) ->
            tell(
                ranges,
                description.node().name(),
                channel,
                band.notBefore(settled()),
                until,
                Status.ASSUMED));
  }

  /** Nothing is known from the settled time until just before {@code end}. */
  void gapUntil(long end, Consumer<Enclosure> ranges) {
    for (int channel = 0; channel < description.node().channels(); channel++) {
      tell(
          ranges,
          description.node().name(),
          channel,
          Band.unknownFrom(settled()),
          end - 1,
          Status.GAP);
    }
  }

  void publishConfirmed() {
    confirmed(news::accept);
    standing.replaceAll((channel, band) -> band.notBefore(settled()));
  }

  void transfer(StateIo io) {
    dating = io.dating(dating);
    settledTick = io.i64(settledTick);
    List<Map.Entry<Integer, Band>> bands = new ArrayList<>(standing.entrySet());
    io.each(
        bands,
        () -> Map.entry(0, Band.BLANK),
        band -> Map.entry(io.i32(band.getKey()), band.getValue().transfer(io)));
    bands.forEach(band -> standing.put(band.getKey(), band.getValue()));
  }

  private long settled() {
    return dating.timeAt(settledTick);
  }

  private void confirm(int channel, @Nullable Band band, long to) {
    if (band != null) {
      publish(description.node().name(), channel, band, to, Status.CONFIRMED);
    }
  }

  private void point(String node, int channel, long time, long counts) {
    double value = description.value(channel, (double) counts);
    publish(node, channel, new Band(time, value, value, 0), time, Status.CONFIRMED);
  }

  private void publish(String node, int channel, Band band, long to, Status status) {
    tell(news::accept, node, channel, band, to, status);
  }

  private void tell(
      Consumer<Enclosure> ranges, String node, int channel, Band band, long to, Status status) {
    if (to >= band.from()) {
      ranges.accept(
          new Enclosure(
              node,
              description.channel(channel).name(),
              band.from(),
              to,
              band.low(),
              band.high(),
              band.slope(),
              band.isUnknown() ? Status.GAP : status));
    }
  }
}
