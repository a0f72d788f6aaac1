package org.motewatch.profiles.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.SECOND;

import com.digi.xbee.api.exceptions.InvalidPacketException;
import com.digi.xbee.api.models.OperatingMode;
import com.digi.xbee.api.packet.XBeePacketParser;
import com.digi.xbee.api.packet.common.ATCommandPacket;
import com.digi.xbee.api.packet.common.TransmitPacket;
import com.digi.xbee.api.packet.raw.TX16Packet;
import com.digi.xbee.api.packet.raw.TX64Packet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.profiles.model.Lora;
import org.motewatch.profiles.port.PortName;

class BridgeTest {
  /** For each radio, a packet that brings the frame 40 7E C0. */
  static Stream<Arguments> arrivals() {
    return Stream.of(
        Arguments.of(new Bench("telosb"), "45 00 FFFF 0001 03 22 A7 407EC0"),
        Arguments.of(
            new Bench("xbee-zigbee", "api-mode", "1"), "90 0013A200417E7D11 FFFE 01 407EC0"),
        Arguments.of(new Bench("xbee-zigbee"), "90 0013A200417E7D11 FFFE 01 407EC0"),
        Arguments.of(new Bench("xbee-802154"), "81 127E 28 00 407EC0"),
        Arguments.of(
            new Bench("rylr998"), HexFormat.of().formatHex("+RCV=1,4,QH7A,-40,11".getBytes(UTF_8))),
        Arguments.of(new Bench("kiss"), "00 407EC0"),
        Arguments.of(new Bench("hc12"), "407EC0"));
  }

  @ParameterizedTest
  @MethodSource("arrivals")
  void aBannerAndHalfFramesAreSkippedAndCountedAndTheNextWholeFrameIsReceived(
      Bench bench, String packet) {
    byte[] whole = bench.bridge.framing().wrap(HexFormat.of().parseHex(packet.replace(" ", "")));
    bench.feed("\0ets Jun  8 2016 rst:0x1 +boot\r\nA ready".getBytes(UTF_8));
    bench.feed(whole);
    assertThat(bench.received).singleElement().asString().endsWith("40 7E C0");
    assertThat(bench.bridge.junkBytes()).isGreaterThanOrEqualTo(30);

    for (int cut = 1; cut < whole.length - 1; cut++) {
      for (byte[] half :
          List.of(Arrays.copyOf(whole, cut), Arrays.copyOfRange(whole, cut + 1, whole.length))) {
        bench.received.clear();
        bench.feed(half);
        bench.feed(whole);
        bench.waitFor(SECOND);
        assertThat(bench.received).as("cut at %d", cut).last().asString().endsWith(": 40 7E C0");
      }
    }
  }

  @ParameterizedTest
  @MethodSource("arrivals")
  void aMegabyteOfNoiseLeavesTheBridgeWorking(Bench bench, String packet) {
    byte[] noise = new byte[1 << 20];
    new Random(1).nextBytes(noise);
    bench.feed(noise);
    bench.feed(new byte[10_000]);
    bench.waitFor(SECOND);
    bench.received.clear();

    bench.feedPacket(packet);

    assertThat(bench.received).last().asString().endsWith("40 7E C0");
  }

  @ParameterizedTest
  @CsvSource({"xbee-zigbee, 1, 8", "xbee-zigbee, 2, 8", "xbee-802154, 1, 8", "xbee-802154, 2, 2"})
  void digisParserAcceptsEveryLengthAndChecksumThatWeWriteAndTheIdWrapsPastZero(
      String radio, int mode, int addressBytes) throws InvalidPacketException {
    Bench bench = new Bench(radio, "api-mode", String.valueOf(mode));
    OperatingMode digiMode = mode == 1 ? OperatingMode.API : OperatingMode.API_ESCAPE;
    Address to = new Address(addressBytes == 8 ? 0x0013A200417E7D11L : 0x7E13, addressBytes);
    bench.bridge.open(0);
    assertThat(
            ((ATCommandPacket) new XBeePacketParser().parsePacket(bench.written.get(0), digiMode))
                .getCommand())
        .isEqualTo("AP");
    Random random = new Random(1);

    for (int i = 1; i < 2000; i++) {
      byte[] frame = new byte[1 + i % 66];
      random.nextBytes(frame);
      bench.bridge.send(to, frame, 0);
      Object parsed = new XBeePacketParser().parsePacket(bench.written.get(i), digiMode);

      List<Object> fields =
          parsed instanceof TransmitPacket mesh
              ? List.of(
                  mesh.getFrameID(),
                  mesh.get64bitDestinationAddress().toString(),
                  Bridge.hex(mesh.getRFData()))
              : parsed instanceof TX64Packet wide
                  ? List.of(
                      wide.getFrameID(),
                      wide.get64bitDestinationAddress().toString(),
                      Bridge.hex(wide.getRFData()))
                  : List.of(
                      ((TX16Packet) parsed).getFrameID(),
                      ((TX16Packet) parsed).get16bitDestinationAddress().toString(),
                      Bridge.hex(((TX16Packet) parsed).getRFData()));
      assertThat(fields).containsExactly(i % 255 + 1, to.toString(), Bridge.hex(frame));
    }
  }

  @Test
  void anXbeeInTheWrongModeOrWithTooSmallAPayloadIsNamed() {
    Bench silent = new Bench("xbee-zigbee");
    silent.bridge.open(0);
    silent.waitFor(3 * SECOND);
    assertThat(silent.failure).contains("set AP=2 and 9600 baud");

    Bench small = new Bench("xbee-zigbee");
    small.bridge.open(0);
    small.feedPacket("88 01 4150 00 02");
    small.feedPacket("88 02 4E50 00 0031");
    assertThat(small.failure).contains("only 49 bytes");
  }

  @Test
  void aRylrFromTheFactoryIsMovedToItsRegionsBandBeforeItMaySend() {
    Bench bench = new Bench("rylr998", "region", "EU868");
    bench.bridge.open(0);
    List<String> said = new ArrayList<>();
    for (String answer :
        List.of(
            "+BAND=915000000",
            "+OK",
            "+BAND=868100000",
            "+CRFOP=22",
            "+OK",
            "+CRFOP=14",
            "+NETWORKID=18",
            "+PARAMETER=9,7,1,12",
            "+ADDRESS=0",
            "+OK",
            "+ADDRESS=7")) {
      assertThat(bench.bridge.isReady()).isFalse();
      said.add(bench.lastLine());
      bench.feedLine(answer);
    }

    assertThat(said)
        .filteredOn(line -> line.contains("="))
        .containsExactly("AT+BAND=868100000", "AT+CRFOP=14", "AT+ADDRESS=7");
    assertThat(bench.bridge.isReady()).isTrue();
    bench.feedLine("+READY");
    assertThat(bench.bridge.isReady()).as("after a reset it is checked again").isFalse();
  }

  @Test
  void aRylrLineWithAnImpossibleAddressOrLengthIsPassedOver() {
    Bench bench = new Bench("rylr998", "region", "EU868");

    bench.feedLine("+RCV=99999999999999999999,4,QH7A,-40,11");
    bench.feedLine("+RCV=1,99999999999,QH7A,-40,11");

    assertThat(bench.received).isEmpty();
  }

  @Test
  void aRylrThatKeepsTheWrongBandNeverSends() {
    Bench bench = new Bench("rylr998", "region", "EU868");
    bench.bridge.open(0);
    for (int i = 0; i < 5 && bench.failure.isEmpty(); i++) {
      bench.feedLine("+BAND=915000000");
      bench.feedLine("+OK");
    }

    assertThat(bench.failure).contains("keeps +BAND=915000000");
    assertThat(bench.bridge.isReady()).isFalse();
  }

  @Test
  void anRnodeThatDoesNotConfirmItsBandIsNamed() {
    Bench bench = new Bench("rnode", "region", "EU868");
    bench.bridge.open(0);
    assertThat(Bridge.hex(bench.written.get(0))).isEqualTo("C0 01 33 BE 27 A0 C0");
    bench.feedPacket("01 3689CAC0");
    bench.waitFor(10 * SECOND);

    assertThat(bench.failure).contains("frequency");
  }

  @ParameterizedTest
  @CsvSource({"7, 82176", "9, 267264", "12, 1974272"})
  void loraAirTimesAreTheKnownOnes(int spreadingFactor, long micros) {
    assertThat(new Lora(spreadingFactor, 125_000, 8, 0, 0).secondsOnAir(38) * 1e6)
        .isCloseTo((double) micros, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({
    "serial@/dev/ttyUSB0:telosb, SERIAL, 115200",
    "serial@/dev/ttyS0:mica2, SERIAL, 57600",
    "serial@/dev/ttyS0:19200, SERIAL, 19200",
    "sf@localhost:9002, SF, 9002",
    "network@mib:10002, NETWORK, 10002"
  })
  void motecomStringsAreUnderstood(String text, PortName.Sort sort, int number) {
    PortName port = PortName.parse(text);

    assertThat(port).extracting(PortName::sort, PortName::number).containsExactly(sort, number);
    assertThat(PortName.parse(port.toString())).isEqualTo(port);
  }
}
