package org.motewatch.agent.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.profiles.mqtt.Broker;

/** Understands the messages that one kind of publisher leaves on a broker. */
public abstract class TopicReader {
  private final Source.Sink sink;

  TopicReader(Source.Sink sink) {
    this.sink = sink;
  }

  /** What to subscribe to. */
  public abstract String filter();

  /** Takes any topic and any bytes. One thread calls. */
  public final void read(String topic, byte[] payload, boolean retained) {
    // An empty payload only clears what the broker has retained.
    if (payload.length == 0 || !concerns(topic)) {
      return;
    }
    if (payload.length > Broker.LARGEST_PAYLOAD) {
      sink.skipped(Skip.TOO_LARGE);
    } else {
      read(topic, new String(payload, UTF_8), retained);
    }
  }

  abstract boolean concerns(String topic);

  abstract void read(String topic, String payload, boolean retained);

  final Source.Sink sink() {
    return sink;
  }

  /** A retained message may be years old, so it is no reading. */
  final void tell(String device, Map<String, Double> values, String stamp, boolean retained) {
    if (!values.isEmpty()) {
      sink.heard(
          retained
              ? new Message.Recollection(device.strip(), values)
              : new Message.Values(device.strip(), values, stamp));
    }
  }
}
