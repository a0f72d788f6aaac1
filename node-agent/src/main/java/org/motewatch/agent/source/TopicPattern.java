package org.motewatch.agent.source;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.sensor.Numbers;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.mqtt.BrokerConfig;

/** Plain numbers on topics like {@code sensors/{node}/{channel}}. */
public final class TopicPattern extends TopicReader {
  private static final String NODE = "{node}";
  private static final String CHANNEL = "{channel}";

  private final List<String> levels;
  private final Channels channels;
  private final String onlyChannel;

  /** {@code onlyChannel} is that of a pattern that has none. */
  TopicPattern(String pattern, Channels channels, String onlyChannel, Source.Sink sink) {
    super(sink);
    this.levels = levelsOf(pattern);
    this.channels = channels;
    this.onlyChannel = onlyChannel;
  }

  /** Refuses a pattern that does not say whose value of what a message holds. */
  public static String checked(String pattern, List<String> channels) {
    List<String> levels = levelsOf(pattern);
    if (!levels.contains(NODE)
        || pattern.length() > 200
        || levels.stream()
            .anyMatch(level -> !level.matches("\\{node}|\\{channel}|\\+|[^{}+#\\p{C}]*"))) {
      throw new InputException(
          "a topic pattern must be like sensors/{node}/{channel}, with + for any other level");
    } else if (!levels.contains(CHANNEL) && channels.size() != 1) {
      throw new InputException(
          "a topic pattern with no {channel} needs exactly one channel to be named");
    }
    return BrokerConfig.sendable(pattern);
  }

  @Override
  public String filter() {
    return levels.stream()
        .map(level -> level.startsWith("{") ? "+" : level)
        .collect(Collectors.joining("/"));
  }

  @Override
  boolean concerns(String topic) {
    return levelsOf(topic).size() == levels.size() && channelOf(topic).isPresent();
  }

  @Override
  void read(String topic, String payload, boolean retained) {
    double value = Numbers.parse(payload);
    if (Double.isNaN(value)) {
      sink().skipped(Skip.NO_NUMBER);
    } else {
      tell(filling(NODE, topic, "/"), Map.of(channelOf(topic).orElseThrow(), value), "", retained);
    }
  }

  private Optional<String> channelOf(String topic) {
    return channels.take(
        levels.contains(CHANNEL) ? filling(CHANNEL, topic, "_").strip() : onlyChannel);
  }

  private String filling(String blank, String topic, String joint) {
    List<String> given = levelsOf(topic);
    return IntStream.range(0, levels.size())
        .filter(i -> levels.get(i).equals(blank))
        .mapToObj(given::get)
        .collect(Collectors.joining(joint));
  }

  private static List<String> levelsOf(String topic) {
    return List.of(topic.split("/", -1));
  }
}
