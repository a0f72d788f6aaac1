package org.motewatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.ProxyConfig;
import org.motewatch.agent.core.proxy.ProxyCore;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.source.LineReader;
import org.motewatch.agent.source.MoteReader;
import org.motewatch.agent.source.Source;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.agent.source.TopicReader;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.model.FieldMap;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/**
 * What a proxy's sources may hear, on into its core, which must write only sound records. On a
 * broker a step is a topic, a line break and a payload. No source is opened.
 */
final class ProxyTarget implements Target, Source.Sink, NodeOutput {
  private enum Action {
    ZIGBEE2MQTT,
    STATESTREAM,
    MQTT,
    LINE,
    MOTE,
    FIELD_MAP,
    PAUSE
  }

  private static final List<Action> ALL = List.of(Action.values());
  private static final int OSCILLOSCOPE = 147;
  private static final long LONGEST_RUN = 3 * HOUR;

  private final Profiles profiles = Profiles.builtIn();
  private final Map<Action, TopicReader> topics = new EnumMap<>(Action.class);
  private final LineReader lines =
      new LineReader(spec(SourceSpec.Sort.SERIAL, "").taken(profiles.channels()), this);
  private MoteReader motes;
  private ProxyCore proxy;
  private long now;

  @Override
  public List<byte[]> seeds() {
    return List.of(
        seed(
            Action.ZIGBEE2MQTT,
            "z/shed\n{\"temperature\":20.5,\"humidity\":40,\"battery\":90,\"last_seen\":1,\"update\":{\"a\":null}}",
            "z/bridge/response/device/rename\n{\"data\":{\"from\":\"shed\",\"to\":\"barn\"},\"status\":\"ok\"}"),
        seed(
            Action.STATESTREAM,
            "h/sensor/shed_temperature/unit_of_measurement\n\"°F\"",
            "h/sensor/shed_temperature/state\n68.2",
            "h/sensor/shed_temperature_2/state\nunavailable"),
        seed(Action.MQTT, "s/shed/temperature\n20.5", "s/barn/co2\n4e2"),
        seed(Action.LINE, "shed,temperature,20.5", "\"barn\";rh;40"),
        new Script()
            .add(
                ALL.indexOf(Action.FIELD_MAP),
                "fields = interval:u16 id:u16 a:u16 b:u16 readings:u16[]\nchannels = temperature=readings:sht11-temperature"
                    .getBytes(UTF_8))
            .add(ALL.indexOf(Action.MOTE), HexFormat.of().parseHex("040004000007000119001901"))
            .add(ALL.indexOf(Action.PAUSE) + 20 * ALL.size(), new byte[0])
            .toBytes());
  }

  @Override
  public void parse(byte[] input) throws IOException {
    NodeConfig site = Relay.config(profiles, Scheme.STANDING);
    now = 0;
    proxy =
        new ProxyCore(
            new NodeCore(site, 0, List.of(), new Random(1), this),
            site,
            new ProxyConfig(
                10,
                4,
                Map.of(),
                List.of("x*y"),
                name -> profiles.channels().find(name, 3),
                Map.of("temperature", List.of(new Limit(true, 30)))),
            List.of(),
            new Random(1),
            skip -> {});
    topics.put(
        Action.ZIGBEE2MQTT,
        spec(SourceSpec.Sort.ZIGBEE2MQTT, "z").topicReader(profiles.channels(), this));
    topics.put(
        Action.STATESTREAM,
        spec(SourceSpec.Sort.STATESTREAM, "h").topicReader(profiles.channels(), this));
    topics.put(
        Action.MQTT,
        spec(SourceSpec.Sort.MQTT, "s/{node}/{channel}").topicReader(profiles.channels(), this));
    motes = new MoteReader(profiles.message("oscilloscope-humidity"), this);
    Script.play(input, this::step);
    proxy.stop(now);
  }

  @Override
  public void heard(Message message) {
    proxy.hear(message, now);
  }

  @Override
  public void skipped(Skip why) {}

  @Override
  public void transmit(int link, byte[] frame) {}

  @Override
  public void write(WriteRequest request) {
    for (Parcel parcel : request.added()) {
      try {
        RecordCodec.decode(parcel.payload());
      } catch (WireFormatException e) {
        throw new AssertionError("the gateway would refuse a record", e);
      }
    }
  }

  private void step(int code, byte[] bytes) {
    Action action = ALL.get(code % ALL.size());
    String text = new String(bytes, UTF_8);
    switch (action) {
      case LINE -> lines.read(text);
      case MOTE -> motes.overheard(7, OSCILLOSCOPE, bytes);
      case FIELD_MAP -> motes = new MoteReader(fieldMap(text), this);
      case PAUSE -> now = Math.min(LONGEST_RUN, now + (long) code * code * 50 * MILLISECOND);
      default -> {
        int end = text.indexOf('\n');
        topics
            .get(action)
            .read(
                text.substring(0, Math.max(0, end)),
                text.substring(end + 1).getBytes(UTF_8),
                code >= 0x80);
      }
    }
    proxy.advance(now);
  }

  private static FieldMap fieldMap(String text) {
    Map<String, String> keys = new HashMap<>(Map.of("message.own.like", "oscilloscope"));
    Section.parse(text, "the map").forEach((key, value) -> keys.put("message.own." + key, value));
    return Profiles.extendedBy(keys).message("own");
  }

  private static SourceSpec spec(SourceSpec.Sort sort, String where) {
    return new SourceSpec(sort, List.of(where), List.of(), Optional.empty(), "", "");
  }

  private static byte[] seed(Action action, String... messages) {
    Script script = new Script();
    for (int round = 0; round < 2; round++) {
      for (String message : messages) {
        script
            .add(ALL.indexOf(action), message.getBytes(UTF_8))
            .add(ALL.indexOf(Action.PAUSE) + 10 * ALL.size(), new byte[0]);
      }
    }
    return script.toBytes();
  }
}
