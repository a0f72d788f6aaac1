package org.motewatch.agent.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.motewatch.agent.sensor.TextLines;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.profiles.mqtt.BrokerConfig;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.port.Radio;
import org.motewatch.profiles.trace.TraceWriter;

/**
 * A source as it is configured.
 *
 * @param where a port, a command's words, or a topic: the base or the pattern
 * @param channels those to take; none for the usual ones
 * @param ownPrefix under which the site's gateway publishes; empty if it does not
 * @param map the name of a mote's field map
 */
public record SourceSpec(
    Sort sort,
    List<String> where,
    List<String> channels,
    Optional<BrokerConfig> broker,
    String ownPrefix,
    String map) {
  public static final String USUAL_ZIGBEE_BASE = "zigbee2mqtt";

  /** The ways to hear devices. */
  public enum Sort {
    ZIGBEE2MQTT,
    STATESTREAM,
    MQTT,
    TINYOS,
    SERIAL,
    COMMAND;

    public boolean hasBroker() {
      return this == ZIGBEE2MQTT || this == STATESTREAM || this == MQTT;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static SourceSpec read(Section keys) {
    Sort sort = keys.constant("type", Sort.MQTT);
    SourceSpec spec =
        new SourceSpec(
            sort,
            keys.texts("where"),
            keys.texts("channel"),
            sort.hasBroker() ? Optional.of(BrokerConfig.of(keys)) : Optional.empty(),
            keys.text("own-prefix", ""),
            keys.text("map", ""));
    keys.expectNoMore();
    if (spec.where.isEmpty()) {
      throw keys.problem("where.0.is", "is missing");
    }
    return spec;
  }

  /** Empty unless it is on a port. */
  public Optional<PortName> port() {
    return sort == Sort.TINYOS || sort == Sort.SERIAL
        ? Optional.of(PortName.parse(where.get(0)))
        : Optional.empty();
  }

  /** A command runs in {@code base}, and again after {@code period} if it ends. */
  public Source open(Profiles profiles, Path base, long period, Source.Sink sink) {
    LineReader lines = new LineReader(taken(profiles.channels()), sink);
    return switch (sort) {
      case ZIGBEE2MQTT, STATESTREAM, MQTT ->
          new MqttSource(broker.orElseThrow(), ownPrefix, topicReader(profiles.channels(), sink));
      case SERIAL ->
          new LineSource(toString(), TextLines.onPort(port().orElseThrow()), period, lines);
      case COMMAND -> new LineSource(toString(), TextLines.ofCommand(where, base), period, lines);
      case TINYOS ->
          new BaseStation(
              new Radio(
                      port().orElseThrow(),
                      profiles.radio("telosb"),
                      0,
                      TraceWriter.NONE,
                      moteReader(profiles, sink))
                  .start());
    };
  }

  public Channels taken(ChannelCatalogue catalogue) {
    return new Channels(catalogue, channels, sort == Sort.ZIGBEE2MQTT || sort == Sort.STATESTREAM);
  }

  /** For a source on a broker. */
  public TopicReader topicReader(ChannelCatalogue catalogue, Source.Sink sink) {
    String topic = where.get(0);
    return switch (sort) {
      case ZIGBEE2MQTT ->
          new Zigbee2Mqtt(BrokerConfig.checkedPrefix(topic), taken(catalogue), sink);
      case STATESTREAM ->
          new Statestream(BrokerConfig.checkedPrefix(topic), taken(catalogue), sink);
      default ->
          new TopicPattern(
              TopicPattern.checked(topic, channels),
              taken(catalogue),
              String.join("", channels),
              sink);
    };
  }

  public MoteReader moteReader(Profiles profiles, Source.Sink sink) {
    return new MoteReader(profiles.message(map), sink);
  }

  @Override
  public String toString() {
    return sort + " source " + String.join(" ", where);
  }

  private record BaseStation(Radio radio) implements Source {
    @Override
    public String problem() {
      return radio.problem();
    }

    @Override
    public void close() {
      radio.close();
    }
  }
}
