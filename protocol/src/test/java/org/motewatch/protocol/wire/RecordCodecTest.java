package org.motewatch.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.protocol.Hex;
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
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.record.WindowClusters.Box;
import org.motewatch.protocol.record.WindowClusters.Candidate;
import org.motewatch.protocol.time.Micros;

/** The vectors were worked out from docs/wire-format.md, and not by this codec. */
class RecordCodecTest {
  private static final Origin ORIGIN = new Origin(5, 0xBEEFCAFE, 7);
  private static final String FROM = " 05 BEEFCAFE 07 ";

  static Stream<Arguments> vectors() {
    return Stream.of(
        Arguments.of(
            new NodeInfo(ORIGIN, "shed", 30 * SECOND, HOUR, 2),
            """
            10 05 BEEFCAFE 07  # version 1, node info; node 5, boot, sequence 7
            80 87 A7 0E      # period: 30 s
            80 C8 CE B4 0D   # heartbeat: 1 h
            02               # two channels
            04 73 68 65 64   # "shed"
            """),
        Arguments.of(
            new ChannelInfo(ORIGIN, 1, "rh", 2, 100),
            """
            11 05 BEEFCAFE 07  # channel info
            01 04 64         # channel 1, two decimals, tolerance 100 counts
            02 72 68         # "rh"
            """),
        Arguments.of(
            new ClockMark(
                ORIGIN, 500 * MILLISECOND, Micros.of(Instant.parse("2026-01-01T00:00:00Z"))),
            """
            12 05 BEEFCAFE 07             # clock mark
            A0 C2 1E                  # tick 500,000
            80 80 82 E2 88 D2 A3 06   # 2026-01-01T00:00:00Z
            """),
        Arguments.of(
            new Report(ORIGIN, 480 * SECOND, 480 * SECOND, List.of()),
            """
            13 05 BEEFCAFE 07  # report with no items: a heartbeat
            F7 02            # grain 24 x 10^7; tick 2 grains
            """),
        Arguments.of(
            new Report(
                ORIGIN,
                480 * SECOND,
                450 * SECOND,
                List.of(
                    new Item.Range(0, 240 * SECOND, 2012, 55, -3),
                    new Item.Exact(0, 300 * SECOND, 8500, Mark.SPIKE),
                    new Item.Step(1, 330 * SECOND, 400, 1),
                    new Item.State(1, 360 * SECOND, Condition.NOISY, 90),
                    new Item.End(2, 420 * SECOND))),
            """
            14 05 BEEFCAFE 07       # report with a lag
            E2 10 01            # grain 3 x 10^7; tick 16; settled 1 grain earlier
            00 08 B8 1F 37 05   # range, channel 0, age 8: low 2012, width 55, slope -3
            A0 06 E8 84 01      # spike, channel 0, age 6: 8500
            41 05 A0 06 01      # step, channel 1, age 5: +400 within one period
            61 04 03 5A         # state, channel 1, age 4: noisy, by 90
            22 02               # end, channel 2, age 2
            """),
        Arguments.of(
            new Alarm(ORIGIN, 90 * SECOND, 1, new Limit(false, 2.5), 195, false),
            """
            15 05 BEEFCAFE 07  # alarm
            E8 01            # grain 9 x 10^7; tick 1
            01               # raised, below, channel 1
            32 02            # threshold 25 with one decimal
            86 03            # value 195
            """),
        Arguments.of(
            new Report(
                ORIGIN,
                480 * SECOND,
                450 * SECOND,
                List.of(new Item.Range(0, 240 * SECOND, 2012, 55, -3)),
                List.of(
                    new LastReading(0, 450 * SECOND, 2040),
                    new LastReading(1, 450 * SECOND, 512),
                    new LastReading(3, 90 * SECOND, -1))),
            """
            1B 05 BEEFCAFE 07  # report with readings and a lag
            E2 10 01         # grain 3 x 10^7; tick 16; settled 1 grain earlier
            1D F0 1F 80 08   # channels 0 and 1, more follow, age 1: 2040 and 512
            43 0D 01         # channel 3, the age follows: 13; -1
            00 08 01 37 05   # range, channel 0, age 8: middle 2040 - 1, width 55, slope -3
            """),
        Arguments.of(
            new ChannelStatus(
                ORIGIN,
                90 * SECOND,
                1,
                "t",
                2,
                100,
                ChannelStatus.Source.READ,
                90 * SECOND,
                150,
                true,
                0x6955B900L,
                2,
                List.of(
                    new LimitStatus(
                        new Limit(false, 2.5, 60 * SECOND),
                        LimitStatus.Side.PAST,
                        false,
                        false,
                        true,
                        false,
                        30 * SECOND,
                        90 * SECOND,
                        195,
                        140),
                    LimitStatus.clear(new Limit(true, 30)))),
            """
            1C 05 BEEFCAFE 07  # channel status
            E2 03            # grain 3 x 10^7; tick 3
            01 2C            # channel 1; two limits, urgent, with the second, read
            01 74 04 64      # "t", two decimals, notable 100 counts
            69 55 B9 00      # 2026-01-01T00:00:00Z
            00 AC 02         # read at this tick: 150
            49 32 02 E5 01   # raised, with a duration, below, past: 2.5 for 60 s
            00 02 5A 13      # last past now, since 2 grains before; first 150 + 45, worst 150 - 10
            84 06 01         # over, above, inside: 3 with -1 decimals
            """),
        Arguments.of(
            new Health(ORIGIN, 3, 0, 300, 1),
            "18 05 BEEFCAFE 07  03 00 AC 02 01  # health: restarts, dropped, sensor errors, refused"),
        Arguments.of(
            new Gap(ORIGIN, 240 * SECOND, 480 * SECOND),
            """
            16 05 BEEFCAFE 07  # gap
            80 F0 F0 E4 01   # until 480 s
            80 B8 B8 72      # from 240 s
            """),
        Arguments.of(
            new WindowClusters(
                ORIGIN,
                7_363_440,
                9,
                List.of(new Box(3, List.of(2000L, 4000L), List.of(2010L, 4020L))),
                List.of(new Candidate(6, 60 * SECOND, 1, List.of(2100L)))),
            """
            17 05 BEEFCAFE 07            # window clusters
            E0 ED 82 07 09 01        # window 7,363,440; nine readings; one range
            03 A0 1F 0A C0 3E 14     # channels 0 and 1: 2000 + 10, 4000 + 20
            E5                       # grain 6 x 10^7
            06 01 01 E8 20           # node 6, offset 1, channel 0: 2100
            """));
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void eachRecordHasItsBytes(NodeRecord record, String annotated) throws WireFormatException {
    assertThat(RecordCodec.encode(record)).inHexadecimal().isEqualTo(Hex.bytes(annotated));
    assertThat(RecordCodec.decode(Hex.bytes(annotated))).isEqualTo(record);
  }

  @ParameterizedTest
  @CsvSource({
    "'', record length",
    "23" + FROM + "F7 02, version 2",
    "1D" + FROM + ", type 13",
    "1A" + FROM + "F7 02 00, readings is 0",
    "1A" + FROM + "F7 02 0B 03 00, age is 3",
    "1A" + FROM + "F7 02 14 00 08 00, channel is 0",
    "1C" + FROM + "F7 02 00 03 00 04 64 00 00, source is 3",
    "1C" + FROM + "F7 02 00 00 00 04 64 00 00 80 04 00, limits is 0",
    "1C" + FROM + "F7 02 00 10 00 04 64 00 00 40 04 00, no reading past",
    "13 00 BEEFCAFE 07 F7 02, node is 0",
    "13 85 00 BEEFCAFE 07 F7 02, shortest form",
    "13 05 BE, cut short",
    "13" + FROM + "F7 FF FF FF FF FF FF FF FF FF 01, longer than 9 bytes",
    "13" + FROM + "F7 FF FF FF FF FF 01, tick is",
    "14" + FROM + "F7 02 03, lag is 3",
    "13" + FROM + "F7 02 20 03, age is 3",
    "13" + FROM + "F7 02 E0 00 00, item kind is 7",
    "13" + FROM + "F7 02 60 00 05 00, condition is 5",
    "13" + FROM + "F7 02 00 00 02, cut short",
    "12" + FROM + "01 02 00, left over",
    "10" + FROM + "00 01 01 00, period is 0",
    "10" + FROM + "01 01 21 00, channels is 33",
    "10" + FROM + "01 01 01 01 FF, not UTF-8",
    "15" + FROM + "E8 01 81 32 02 00, alarm flags",
    "16" + FROM + "01 02, start of the gap",
    "17" + FROM + "00 01 01 00, channels is 0"
  })
  void badBytesAreRefusedByName(String hex, String problem) {
    assertThatThrownBy(() -> RecordCodec.decode(Hex.bytes(hex)))
        .isInstanceOf(WireFormatException.class)
        .hasMessageContaining(problem);
  }

  @Property(tries = 2000, seed = "3")
  void damagedBytesGiveARecordThatEncodesAgainOrARefusal(@ForAll long seed)
      throws WireFormatException {
    Random random = new Random(seed);
    List<Arguments> vectors = vectors().toList();
    byte[] bytes = Hex.bytes((String) vectors.get(random.nextInt(vectors.size())).get()[1]);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    NodeRecord record;
    try {
      record = RecordCodec.decode(bytes);
    } catch (WireFormatException refusal) {
      assertThat(refusal).hasMessageMatching("\\w.+");
      return;
    }
    assertThat(RecordCodec.decode(RecordCodec.encode(record))).isEqualTo(record);
  }

  @Property(tries = 100, seed = "5")
  void aLongReportSplitsIntoRecordsOfWhichOnlyTheLastConfirms(@ForAll long seed)
      throws WireFormatException {
    Random random = new Random(seed);
    List<Item> items =
        Stream.<Item>generate(
                () ->
                    new Item.Exact(
                        random.nextInt(32),
                        random.nextLong(DAY),
                        random.nextLong(-1L << 40, 1L << 40),
                        Mark.NONE))
            .limit(30 + random.nextInt(300))
            .toList();

    List<Report> parts = new ArrayList<>();
    for (byte[] bytes : RecordSplitter.encode(new Report(ORIGIN, DAY, DAY, items))) {
      parts.add((Report) RecordCodec.decode(bytes));
    }

    assertThat(parts).flatExtracting(Report::items).isEqualTo(items);
    for (int i = 0; i < parts.size(); i++) {
      assertThat(parts.get(i).origin().sequence()).isEqualTo(ORIGIN.sequence() + i);
      assertThat(parts.get(i).settled()).isEqualTo(i == parts.size() - 1 ? DAY : 0);
    }
  }
}
