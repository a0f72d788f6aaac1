package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.bridge.Bridge;
import org.motewatch.profiles.trace.Trace;
import org.motewatch.profiles.trace.TraceDecoder;

/** Each bridge hears what its radio once said, and must say and deliver what it did then. */
class RecordedTracesTest {
  @ParameterizedTest
  @MethodSource("org.motewatch.testbed.field.Contract#radios")
  void aBridgeRepeatsItsTrace(String radio) {
    Trace trace = Trace.read(Contract.TRACES.resolve(radio + ".trace"));
    List<byte[]> frames = Contract.frames(Contract.profile(radio));
    Deque<byte[]> written = new ArrayDeque<>();
    List<byte[]> received = new ArrayList<>();
    AtomicReference<Address> peer = new AtomicReference<>(Address.EVERYONE);
    Bridge bridge =
        Bridge.of(
            Contract.profile(radio),
            0,
            trace.isOverSerialForwarder(),
            new Bridge.Host() {
              @Override
              public void write(byte[] bytes) {
                written.add(bytes);
              }

              @Override
              public void received(Address source, byte[] frame) {
                peer.set(source);
                received.add(frame);
              }

              @Override
              public void failed(String why) {
                throw new AssertionError(why);
              }
            });

    bridge.open(0);
    Iterator<byte[]> toSend = frames.iterator();
    for (Trace.Burst burst : trace.bursts()) {
      if (!burst.toRadio()) {
        bridge.feed(burst.bytes(), burst.bytes().length, burst.time());
        continue;
      }
      if (written.isEmpty()) {
        assertThat(bridge.isReady()).isTrue();
        bridge.send(peer.get(), toSend.next(), burst.time());
      }
      assertThat(written.remove()).isEqualTo(burst.bytes());
    }

    assertThat(toSend).isExhausted();
    assertThat(received).containsExactlyElementsOf(frames);
    List<String> explained = new ArrayList<>();
    TraceDecoder.decode(trace, explained::add);
    assertThat(explained)
        .filteredOn(
            line ->
                line.contains("Motewatch frame")
                    || line.contains(" on link ")
                    || line.contains(" of node "))
        .hasSize(2 * frames.size());
  }
}
