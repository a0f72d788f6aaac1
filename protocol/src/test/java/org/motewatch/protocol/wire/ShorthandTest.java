package org.motewatch.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.motewatch.protocol.Hex;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.SchemeRecord;

class ShorthandTest {
  private final Shorthand writer = new Shorthand();
  private final Shorthand reader = new Shorthand();

  @Test
  void aNodesNextRecordLeavesOutWhatFollowsFromTheOneBefore() throws WireFormatException {
    assertThat(send(heartbeat(7, 480)))
        .isEqualTo(Hex.bytes("F9  13 05 BEEFCAFE 07 F7 02  # verbatim, 9 bytes"));
    assertThat(send(heartbeat(8, 4080)))
        .isEqualTo(
            Hex.bytes(
                "30 05 F7 1E  # a report with no more bytes; node 5; 15 grains of 240 s later"));
    assertThat(send(heartbeat(10, 4320))[0]).as("after a missing record").isEqualTo((byte) 0xF9);
  }

  @Test
  void aReportWithReadingsAlsoLeavesOutAnUnchangedGrain() throws WireFormatException {
    send(withReading(7, 480));
    assertThat(send(withReading(8, 4080)))
        .isEqualTo(
            Hex.bytes("E3 05 78  09 F0 1F  # three more bytes; node 5; 120 grains of 30 s later"));
  }

  private static byte[] withReading(long sequence, long seconds) {
    long tick = seconds * SECOND;
    return RecordCodec.encode(
        new Report(
            new Origin(5, 0xBEEFCAFE, sequence),
            tick,
            tick,
            List.of(),
            List.of(new LastReading(0, tick - 30 * SECOND, 2040))));
  }

  @Test
  void aShortRecordOfAnUnknownNodeIsRefused() {
    assertThatThrownBy(() -> reader.expand(new WireReader(Hex.bytes("30 05 F7 1E"))))
        .isInstanceOf(WireFormatException.class)
        .hasMessageContaining("node 5");
  }

  @Property(tries = 200, seed = "3")
  void anyBytesComeBackAsTheyWereAlsoWhenTheWriterStartsAnew(@ForAll long seed)
      throws WireFormatException {
    Random random = new Random(seed);
    Shorthand from = new Shorthand();
    Shorthand to = new Shorthand();
    long[] sequences = new long[3];
    for (int i = 0; i < 60; i++) {
      int node = random.nextInt(sequences.length);
      byte[] body = new byte[random.nextInt(40)];
      random.nextBytes(body);
      Origin origin = new Origin(node + 1, random.nextInt(20) / 19, sequences[node]++);
      long tick = random.nextLong(1000) * (random.nextBoolean() ? 30 * SECOND : 1234567);
      byte[] payload =
          switch (random.nextInt(5)) {
            case 0 -> body;
            case 1 -> RecordCodec.encode(new ClockMark(origin, tick, -tick));
            case 2 ->
                RecordCodec.encode(
                    new Report(
                        origin, tick, tick, List.of(), List.of(new LastReading(0, tick, i))));
            default -> RecordCodec.encode(SchemeRecord.of(origin, tick, body));
          };
      from = random.nextInt(20) == 0 ? new Shorthand() : from;
      WireReader in = new WireReader(from.shorten(payload));
      from.note(payload);

      assertThat(to.expand(in)).isEqualTo(payload);
      in.expectEnd();
    }
  }

  private static byte[] heartbeat(long sequence, long seconds) {
    return RecordCodec.encode(
        new Report(
            new Origin(5, 0xBEEFCAFE, sequence), seconds * SECOND, seconds * SECOND, List.of()));
  }

  private byte[] send(byte[] payload) throws WireFormatException {
    byte[] entry = writer.shorten(payload);
    writer.note(payload);
    assertThat(reader.expand(new WireReader(entry))).isEqualTo(payload);
    return entry;
  }
}
