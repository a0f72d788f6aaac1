package org.motewatch.gateway.daemon;

import java.io.Closeable;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.port.Radio;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.profiles.trace.TraceWriter;

/** One way in: a radio, or a TCP port. Its threads hand frames to the loop. */
interface Listener extends Closeable {
  /** It may wait for the next {@link #flush}. */
  void send(Address to, byte[] frame);

  default void flush() {}

  /** A frame from there, of a sort that cannot be replayed, has proved authentic on this link. */
  default void proven(Address source, int link) {}

  long junkBytes();

  /** Empty while it works. */
  default String problem() {
    return "";
  }

  @Override
  void close();

  static Listener open(StationFile.Attachment attachment, TraceWriter trace, Radio.Listener inbox) {
    if (attachment.port().sort() == PortName.Sort.TCP) {
      return new TcpListener(
          attachment.port(),
          attachment.radio().maxFrameBytes(),
          attachment.links().children().size(),
          inbox);
    }
    Radio radio = new Radio(attachment.port(), attachment.radio(), 0, trace, inbox).start();
    return new Listener() {
      @Override
      public void send(Address to, byte[] frame) {
        radio.send(to, frame);
      }

      @Override
      public long junkBytes() {
        return radio.junkBytes();
      }

      @Override
      public String problem() {
        return radio.problem();
      }

      @Override
      public void close() {
        radio.close();
        trace.close();
      }
    };
  }
}
