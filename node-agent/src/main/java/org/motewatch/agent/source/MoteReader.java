package org.motewatch.agent.source;

import java.util.HexFormat;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.model.FieldMap;
import org.motewatch.profiles.port.Radio;

/** The messages of one TinyOS program, as a base station overhears them. */
public record MoteReader(FieldMap map, Source.Sink sink) implements Radio.Listener {
  @Override
  public void received(Address source, byte[] frame) {}

  @Override
  public void overheard(int source, int type, byte[] payload) {
    if (type == map.type()) {
      map.decode(source, payload)
          .ifPresentOrElse(
              decoded -> sink.heard(messageOf(decoded, payload)),
              () -> sink.skipped(Skip.MALFORMED));
    }
  }

  /** A bridge may repeat a packet, and a batch must not be taken twice. */
  private static Message messageOf(FieldMap.Decoded decoded, byte[] payload) {
    return decoded.interval() == 0
        ? new Message.Values(decoded.node(), decoded.samples().get(0), "")
        : new Message.Samples(
            decoded.node(),
            decoded.interval(),
            decoded.samples(),
            HexFormat.of().formatHex(payload));
  }
}
