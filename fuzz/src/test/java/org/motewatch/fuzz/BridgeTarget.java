package org.motewatch.fuzz;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.bridge.Bridge;
import org.motewatch.profiles.framing.Deframer;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.trace.Trace;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.wire.WireWriter;

/** What a radio says to its bridge. The first byte chooses among the radios of the traces. */
final class BridgeTarget implements Target, Bridge.Host {
  /** The one bridge without a trace. */
  static final String TCP = "tcp";

  private static final int AS_IT_IS = 0;

  /** No mutation would keep a checksum right. */
  private static final int FRAMED = 1;

  private static final int PAUSE = 2;
  private static final int SEND = 3;

  private final List<Trace> traces;
  private final List<RadioProfile> radios;
  private Address heard;
  private boolean failed;
  private long now;

  BridgeTarget(String... names) {
    this.traces =
        Stream.of(names)
            .map(
                name ->
                    name.equals(TCP)
                        ? new Trace(TCP, List.of(new Trace.Burst(0, false, "00024005")))
                        : Examples.trace(name))
            .toList();
    this.radios = traces.stream().map(Trace::radio).toList();
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (int radio = 0; radio < traces.size(); radio++) {
      Script bytes = new Script();
      Script packets = new Script();
      Deframer deframer =
          new Deframer(bridge(radio).framing(), packet -> packets.add(FRAMED, packet));
      for (Trace.Burst burst : traces.get(radio).bursts()) {
        if (burst.toRadio()) {
          bytes.add(SEND, new byte[] {1, 2, 3});
        } else {
          bytes.add(AS_IT_IS, burst.bytes());
          deframer.feed(burst.bytes(), burst.bytes().length);
        }
      }
      seeds.add(new WireWriter().u8(radio).bytes(bytes.toBytes()).toBytes());
      seeds.add(new WireWriter().u8(radio).bytes(packets.toBytes()).toBytes());
    }
    return seeds;
  }

  @Override
  public void parse(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    Bridge bridge = bridge(Math.floorMod(input[0], radios.size()));
    heard = Address.EVERYONE;
    failed = false;
    now = 0;
    bridge.open(now);
    Script.play(
        Arrays.copyOfRange(input, 1, input.length),
        (action, bytes) -> {
          // The owner closes a bridge that has failed.
          if (!failed) {
            step(bridge, action, bytes);
          }
        });
  }

  @Override
  public void write(byte[] bytes) {}

  @Override
  public void received(Address source, byte[] frame) {
    heard = source;
  }

  @Override
  public void failed(String why) {
    failed = true;
  }

  private void step(Bridge bridge, int action, byte[] bytes) {
    switch (action % 4) {
      case AS_IT_IS -> bridge.feed(bytes, bytes.length, now);
      case FRAMED -> {
        byte[] framed = bridge.framing().wrap(bytes);
        bridge.feed(framed, framed.length, now);
        if (bytes.length > 0) {
          bridge.describe(bytes, Station::describe);
        }
      }
      case PAUSE -> {
        now += action * 50L * MILLISECOND;
        bridge.poll(now, true);
      }
      default -> {
        if (bridge.isReady()) {
          bridge.send(heard, bytes, now);
        }
      }
    }
  }

  private Bridge bridge(int radio) {
    return Bridge.of(radios.get(radio), 1, traces.get(radio).isOverSerialForwarder(), this);
  }
}
