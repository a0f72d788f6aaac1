package org.motewatch.profiles.trace;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.bridge.Bridge;
import org.motewatch.profiles.framing.Deframer;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.link.Station;

/** Says what a trace holds, a line for each packet. Frames stay sealed: only their headers show. */
public final class TraceDecoder {
  private static final Bridge.Host NOBODY =
      new Bridge.Host() {
        @Override
        public void write(byte[] bytes) {}

        @Override
        public void received(Address source, byte[] frame) {}

        @Override
        public void failed(String why) {}
      };

  private static final long QUIET = 200 * MILLISECOND;

  private final Consumer<String> out;
  private final Deframer deframer;
  private final String arrow;
  private int greetingLeft;
  private long now;

  private TraceDecoder(Trace trace, RadioProfile radio, String arrow, Consumer<String> out) {
    Bridge bridge = Bridge.of(radio, 0, trace.isOverSerialForwarder(), NOBODY);
    this.out = out;
    this.arrow = arrow;
    this.greetingLeft = trace.isOverSerialForwarder() ? 2 : 0;
    this.deframer =
        new Deframer(bridge.framing(), packet -> say(bridge.describe(packet, Station::describe)));
  }

  public static void decode(Trace trace, Consumer<String> out) {
    RadioProfile radio = trace.radio();
    TraceDecoder sent = new TraceDecoder(trace, radio, ">", out);
    TraceDecoder received = new TraceDecoder(trace, radio, "<", out);
    trace
        .bursts()
        .forEach(burst -> (burst.toRadio() ? sent : received).take(burst.time(), burst.bytes()));
    sent.take(sent.now + QUIET, new byte[0]);
    received.take(received.now + QUIET, new byte[0]);
  }

  private void take(long time, byte[] bytes) {
    long junkBefore = deframer.junkBytes();
    if (time - now >= QUIET) {
      deframer.idle();
    }
    now = time;
    int skipped = Math.min(greetingLeft, bytes.length);
    greetingLeft -= skipped;
    deframer.feed(Arrays.copyOfRange(bytes, skipped, bytes.length), bytes.length - skipped);
    if (deframer.junkBytes() > junkBefore) {
      say("skipped " + (deframer.junkBytes() - junkBefore) + " bytes that are no whole packet");
    }
  }

  private void say(String text) {
    out.accept(
        String.format(
            Locale.ROOT,
            "%10.3f %s %s",
            (double) now / 1e6,
            arrow,
            text.replaceAll("\\p{Cc}", "?")));
  }
}
