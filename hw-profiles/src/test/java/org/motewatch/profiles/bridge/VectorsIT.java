package org.motewatch.profiles.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.profiles.framing.Deframer;
import org.motewatch.profiles.framing.FlagFraming;
import org.motewatch.profiles.framing.Framing;
import org.motewatch.profiles.framing.XbeeFraming;
import org.motewatch.protocol.wire.WireWriter;

/** Published bytes, each fed whole, cut at every place, and byte by byte. */
class VectorsIT {
  private static final Path VECTORS = Path.of(System.getProperty("motewatch.shared"), "vectors");

  /** For each row of a file, in order, words that its description must hold; "|" parts packets. */
  static Stream<Arguments> files() {
    return Stream.of(
        Arguments.of(
            "tinyos2",
            new Bench("telosb"),
            List.of(
                "NOACK dest=0002 src=0008 len=19 group=00 type=36",
                "PACKET_ACK seq=00 malformed",
                "PACKET_ACK seq=00 dispatch=FF body=",
                "seq=00 dispatch=0E body=01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F",
                "dispatch=0E body=7E 7E 7E",
                "dispatch=0E body=7D 7E")),
        Arguments.of(
            "tinyos2-reference-tools",
            new Bench("telosb"),
            List.of(
                "ACK seq=00",
                "ACK seq=26",
                "ACK seq=7D",
                "ACK seq=7E",
                "ACK seq=FF",
                "ACK seq=31",
                "ACK seq=A8",
                "PACKET_ACK seq=26 dest=FFFF src=0001 len=28",
                "seq=26 dest=BEEF src=0000 len=5 group=7D type=06",
                "seq=26 dest=007E src=007D len=4 group=22 type=06 7E 7D 11 13")),
        Arguments.of(
            "xbee-api1",
            new Bench("xbee-zigbee", "api-mode", "1"),
            List.of(
                "08 AT NJ id=52",
                "08 AT NJ id=00",
                "09 queued AT BD id=01 07",
                "10 TX id=01 to 0013A200400A0127 TxData0A",
                "8B TX status id=01 status=00",
                "88 AT reply BD id=01 status=00",
                "8A modem status status=06",
                "90 RX from 0013A20040522BAA RxData",
                "91 RX from 0013A20040C401A9 test message",
                "92 IO sample from 0013A200415B7ED6",
                "83 IO sample from 1234",
                "00 TX id=01 to 0013A2004032162E Bye",
                "01 TX id=01 to 1234 Bye",
                "10 TX id=01 to 0013A2004032162E Bye",
                "80 RX from 0013A2004032162E Bye",
                "81 RX from 1234 Bye",
                "89 TX status id=01 status=00",
                "8B TX status id=01 status=00",
                "90 RX from 0013A2004032162E Bye",
                "81 RX from 1234 TxData",
                "91 RX from 0013A20040F635D0",
                "01 TX id=01 to 5001 Hello")),
        Arguments.of(
            "xbee-api2",
            new Bench("xbee-zigbee"),
            List.of(
                "unknown 23 11",
                "10 TX id=01 to 0013A200400A0127 TxData0A",
                "88 AT reply ND id=01 status=00 FF FE 00 13 A2",
                "TX status id=7D status=00",
                "TX status id=7E status=00",
                "TX status id=62",
                "TX status id=64",
                "AT reply SH id=07 status=00 00 13 A2 00",
                "88 AT reply MY",
                "AT reply MT id=55 status=00 03")),
        Arguments.of(
            "rylr",
            new Bench("rylr998"),
            List.of(
                "from 50 rssi=-99 snr=40 5 bytes 48 45 4C 4C 4F",
                "send to 1 13 bytes 48 65 6C 6C 6F 2C 20",
                "from 0 rssi=-27 snr=11 13 bytes 48 65 6C 6C 6F 2C 20",
                "from 0 rssi=-27 snr=11 4 bytes D0 0F 49 40",
                "+OK",
                "+RESET|+READY",
                "+ERR=12|+ERR=10",
                "+ERR=4")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void everyRowDecodesAsItsMeaningSaysAndEncodesToTheSameBytes(
      String file, Bench bench, List<String> meanings) throws IOException {
    List<String[]> rows = rows(file);
    assertThat(rows).hasSameSizeAs(meanings);
    for (int i = 0; i < rows.size(); i++) {
      byte[] bytes = HexFormat.ofDelimiter(" ").parseHex(rows.get(i)[0]);
      for (List<byte[]> packets : everySplit(bench.bridge.framing(), bytes)) {
        WireWriter again = new WireWriter();
        packets.forEach(packet -> again.bytes(bench.bridge.framing().wrap(packet)));
        assertThat(
                packets.stream()
                    .map(packet -> bench.bridge.describe(packet, frame -> new String(frame, UTF_8)))
                    .collect(Collectors.joining("|")))
            .as(rows.get(i)[1])
            .contains(meanings.get(i));
        assertThat(again.toBytes()).isEqualTo(bytes);
      }
    }
  }

  @Test
  void theKnownBadFramesAreRejected() throws IOException {
    List<String[]> frames =
        rows("known-bad").stream().filter(row -> !row[1].startsWith("w1_slave")).toList();
    assertThat(frames).hasSize(6);
    for (String[] row : frames) {
      Framing framing =
          row[1].startsWith("TinyOS")
              ? FlagFraming.HDLC
              : new XbeeFraming(row[1].contains("mode 2"));
      assertThat(everySplit(framing, HexFormat.ofDelimiter(" ").parseHex(row[0])))
          .as(row[1])
          .allMatch(List::isEmpty);
    }
  }

  private static List<List<byte[]>> everySplit(Framing framing, byte[] bytes) {
    List<List<byte[]>> results = new ArrayList<>();
    for (int cut = 0; cut <= bytes.length; cut++) {
      List<byte[]> packets = new ArrayList<>();
      Deframer deframer = new Deframer(framing, packets::add);
      for (int from = 0; from < bytes.length; ) {
        int to = cut == 0 ? from + 1 : from == 0 ? cut : bytes.length;
        deframer.feed(Arrays.copyOfRange(bytes, from, to), to - from);
        from = to;
      }
      deframer.idle();
      results.add(packets);
    }
    return results;
  }

  private static List<String[]> rows(String file) throws IOException {
    return Files.readAllLines(VECTORS.resolve(file + ".tsv")).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .toList();
  }
}
