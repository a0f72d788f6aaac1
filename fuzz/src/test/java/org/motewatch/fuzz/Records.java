package org.motewatch.fuzz;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Health;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.record.Mark;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.SchemeRecord;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.RecordCodec;

/** Sound records of every type. */
public final class Records {
  static final long START = 20_000 * DAY;
  static final Windows WINDOWS = new Windows(8 * MINUTE);

  private Records() {}

  /** One boot of a node, in sequence. */
  public static List<byte[]> of(int node) {
    long window = WINDOWS.length();
    Limit frost = new Limit(false, 2);
    List<Function<Origin, NodeRecord>> makers =
        List.of(
            origin -> new NodeInfo(origin, "n" + node, MINUTE, HOUR, 2),
            origin -> new ChannelInfo(origin, 0, "temperature", 2, 25),
            origin -> new ChannelInfo(origin, 1, "humidity", 1, 0),
            origin -> new ClockMark(origin, SECOND, START + SECOND),
            origin ->
                new Report(
                    origin,
                    window,
                    window,
                    List.of(new Item.Range(0, 0, 2000, 50, 3), new Item.Range(1, 0, 400, 20, 0))),
            origin ->
                new Report(
                    origin,
                    2 * window,
                    15 * MINUTE,
                    List.of(
                        new Item.Exact(0, 9 * MINUTE, 8500, Mark.SPIKE),
                            new Item.Step(1, 10 * MINUTE, 300, 1),
                        new Item.State(0, 11 * MINUTE, Condition.NOISY, 90),
                            new Item.End(1, 12 * MINUTE))),
            origin ->
                new Report(
                    origin,
                    2 * window,
                    2 * window,
                    List.of(new Item.Range(0, 15 * MINUTE, 300, 50, 0)),
                    List.of(
                        new LastReading(0, 15 * MINUTE, 320),
                        new LastReading(1, 11 * MINUTE, 700))),
            origin ->
                new ChannelStatus(
                    origin,
                    16 * MINUTE,
                    0,
                    "temperature",
                    2,
                    100,
                    ChannelStatus.Source.READ,
                    16 * MINUTE,
                    150,
                    true,
                    START / SECOND + 960,
                    1,
                    List.of(
                        new LimitStatus(
                            frost,
                            LimitStatus.Side.PAST,
                            true,
                            false,
                            true,
                            false,
                            16 * MINUTE,
                            16 * MINUTE,
                            150,
                            150))),
            origin -> new Alarm(origin, 17 * MINUTE, 0, frost, 150, false),
            origin -> new Alarm(origin, 19 * MINUTE, 0, frost, 120, true),
            origin -> new Gap(origin, 2 * window, 3 * window),
            origin -> new Health(origin, 1, 2, 3, 4),
            origin -> SchemeRecord.of(origin, 4 * window, new byte[] {1, 2}),
            origin ->
                new WindowClusters(
                    origin,
                    WINDOWS.indexAt(START) + 4,
                    8,
                    List.of(new WindowClusters.Box(3, List.of(2000L, 400L), List.of(2050L, 410L))),
                    List.of(new WindowClusters.Candidate(node, MINUTE, 1, List.of(8500L)))));
    return IntStream.range(0, makers.size())
        .mapToObj(i -> RecordCodec.encode(makers.get(i).apply(new Origin(node, 7, i))))
        .toList();
  }
}
