package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.port.Radio;
import org.motewatch.profiles.port.SocketLine;
import org.motewatch.profiles.trace.Trace;
import org.motewatch.profiles.trace.TraceWriter;

/**
 * Two radios echo frames to each other through jSerialComm. With -Dmotewatch.record the traces are
 * recorded anew, and with -Dmotewatch.radio and -Dmotewatch.ports real radios take the emulators'
 * place.
 */
@Timeout(180)
class BridgeContractIT {
  @TempDir Path folder;
  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  static List<String> radios() {
    return System.getProperty("motewatch.radio") == null
        ? Contract.radios()
        : List.of(System.getProperty("motewatch.radio"));
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable one : open) {
      one.close();
    }
  }

  @ParameterizedTest
  @MethodSource("radios")
  void everyFrameGoesThereAndBackUnchanged(String radio) throws Exception {
    RadioProfile profile = Contract.profile(radio);
    boolean forwarder = radio.endsWith("-sf");
    Ether ether = keep(new Ether());
    Path traceFile =
        (System.getProperty("motewatch.record") == null
                ? folder
                : Files.createDirectories(Contract.TRACES))
            .resolve(radio + ".trace");
    BlockingQueue<Map.Entry<Address, byte[]>> atFirst = new LinkedBlockingQueue<>();
    BlockingQueue<Map.Entry<Address, byte[]>> atSecond = new LinkedBlockingQueue<>();
    TraceWriter trace = keep(TraceWriter.create(traceFile, Trace.dialect(profile, forwarder)));
    Radio first =
        keep(
            new Radio(
                    port(0, profile, forwarder, ether),
                    profile,
                    0,
                    trace,
                    (from, frame) -> atFirst.add(Map.entry(from, frame)))
                .start());
    Radio second =
        keep(
            new Radio(
                    port(1, profile, forwarder, ether),
                    profile,
                    1,
                    TraceWriter.NONE,
                    (from, frame) -> atSecond.add(Map.entry(from, frame)))
                .start());
    Await.until("both radios are up", () -> first.isUp() && second.isUp());

    Address peer = Address.EVERYONE;
    for (byte[] frame : Contract.frames(profile)) {
      first.send(peer, frame);
      Map.Entry<Address, byte[]> there = atSecond.take();
      assertThat(there.getValue()).isEqualTo(frame);
      second.send(there.getKey(), frame);
      Map.Entry<Address, byte[]> back = atFirst.take();
      assertThat(back.getValue()).isEqualTo(frame);
      peer = back.getKey();
    }
  }

  private PortName port(int index, RadioProfile profile, boolean forwarder, Ether ether)
      throws Exception {
    if (System.getProperty("motewatch.ports") != null) {
      return PortName.parse(System.getProperty("motewatch.ports").split(",", -1)[index]);
    } else if (!forwarder) {
      Cable cable = keep(new Cable(folder, "cable" + index));
      ether.add(profile, Cable.port(cable.radioEnd).open(profile.baud()), false);
      return Cable.port(cable.hostEnd);
    }
    ServerSocket server = keep(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    Daemons.thread("forwarder", () -> accept(server, profile, ether)).start();
    return PortName.parse("sf@127.0.0.1:" + server.getLocalPort());
  }

  private static void accept(ServerSocket server, RadioProfile profile, Ether ether) {
    try {
      Socket socket = server.accept();
      synchronized (ether) {
        ether.add(profile, new SocketLine(socket), true);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <T extends AutoCloseable> T keep(T one) {
    open.addFirst(one);
    return one;
  }
}
