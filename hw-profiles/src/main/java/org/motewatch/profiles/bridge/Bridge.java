package org.motewatch.profiles.bridge;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Function;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.framing.Deframer;
import org.motewatch.profiles.framing.FlagFraming;
import org.motewatch.profiles.framing.Framing;
import org.motewatch.profiles.framing.LengthFraming;
import org.motewatch.profiles.model.RadioProfile;

/** One conversation with a radio, from the opening of its port. Not thread-safe. */
public abstract class Bridge {
  /** What a bridge asks of its owner. */
  public interface Host {
    /** The bytes must go out in one write: a pause makes some radios give up on a command. */
    void write(byte[] bytes);

    void received(Address source, byte[] frame);

    /** A TinyOS message of some other program. */
    default void overheard(int source, int type, byte[] payload) {}

    /** The radio cannot be used, for this reason. The owner closes the port and starts again. */
    void failed(String why);
  }

  protected final Host host;
  private final Framing framing;
  private final Deframer deframer;
  private long now;
  private long answerDue = NEVER;

  protected Bridge(Framing framing, Host host) {
    this.host = host;
    this.framing = framing;
    this.deframer = new Deframer(framing, this::onPacket);
  }

  /** A bridge for the radio, whose own address follows from the station's number. */
  public static Bridge of(RadioProfile radio, int station, boolean overSerialForwarder, Host host) {
    return switch (radio.bridge()) {
      case TINYOS -> overSerialForwarder ? new ForwarderBridge(host) : new TinyOsBridge(host);
      case XBEE, XBEE_802154 -> new XbeeBridge(radio, host);
      case RYLR -> new RylrBridge(radio, station, host);
      case KISS, RNODE -> new KissBridge(radio, host);
      case TRANSPARENT -> new PlainBridge(FlagFraming.HDLC, host);
      case TCP -> new PlainBridge(new LengthFraming(2), host);
      case NONE ->
          throw new InputException("the radio '" + radio.name() + "' exists only in replay");
    };
  }

  public final Framing framing() {
    return framing;
  }

  public final void open(long time) {
    now = time;
    onOpen();
  }

  public void feed(byte[] bytes, int length, long time) {
    now = time;
    deframer.feed(bytes, length);
  }

  /** Call often; {@code quiet} says that no byte has come for a while. */
  public final void poll(long time, boolean quiet) {
    now = time;
    if (quiet) {
      deframer.idle();
    }
    if (time >= answerDue) {
      answerDue = NEVER;
      onNoAnswer();
    }
  }

  /** Whether the radio is set up and has taken the last frame. */
  public final boolean isReady() {
    return answerDue == NEVER;
  }

  /** Only when ready. A frame that the radio loses is not sent again: the link does that. */
  public final void send(Address to, byte[] frame, long time) {
    now = time;
    onSend(to, frame);
  }

  public final long junkBytes() {
    return deframer.junkBytes();
  }

  /**
   * A packet of either direction, for a person. Frames inside it are put through {@code frames}.
   */
  public abstract String describe(byte[] packet, Function<byte[], String> frames);

  protected void onOpen() {}

  protected abstract void onPacket(byte[] packet);

  protected abstract void onSend(Address to, byte[] frame);

  protected void onNoAnswer() {}

  protected final void write(byte[] packet) {
    host.write(framing.wrap(packet));
  }

  protected final void await(long patience) {
    answerDue = now + patience;
  }

  protected final void answered() {
    answerDue = NEVER;
  }

  static String hex(byte[] bytes) {
    return HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes);
  }

  static byte[] from(byte[] packet, int index) {
    return Arrays.copyOfRange(packet, Math.min(index, packet.length), packet.length);
  }
}
