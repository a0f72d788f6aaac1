package org.motewatch.agent.source;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.sensor.Numbers;
import org.motewatch.profiles.model.Unit;

/**
 * Home Assistant's {@code BASE/sensor/ENTITY/state}, and the unit that it publishes beside it. An
 * entity's name ends in what it measures, and begins with its device.
 */
final class Statestream extends TopicReader {
  private static final Set<String> NO_VALUE = Set.of("unavailable", "unknown");
  private static final int MOST_ENTITIES = 10_000;
  private static final int MOST_WORDS_OF_CHANNEL = 3;

  /** In Celsius. A room in Fahrenheit is always above it. */
  private static final double WARMEST_ROOM = 45;

  /** Home Assistant numbers an entity whose name is taken. */
  private static final Pattern NUMBERED = Pattern.compile("(.+)(_\\d+)");

  private static final class Entity {
    final String device;
    final String channel;
    String unit = "";

    /** The last that was no retained one. */
    double state = Double.NaN;

    /** Whether it has had a value that makes sense in the unit of its channel. */
    boolean plausible;

    Entity(String device, String channel) {
      this.device = device;
      this.channel = channel;
    }
  }

  private final String base;
  private final Pattern topics;
  private final Channels channels;
  private final Map<String, Entity> entities = new LinkedHashMap<>(16, 0.75f, true);

  Statestream(String base, Channels channels, Source.Sink sink) {
    super(sink);
    this.base = base;
    this.topics =
        Pattern.compile(Pattern.quote(base) + "/sensor/(\\w{1,255})/(state|unit_of_measurement)");
    this.channels = channels;
  }

  @Override
  public String filter() {
    return base + "/sensor/+/+";
  }

  @Override
  boolean concerns(String topic) {
    return entityOf(topic) != null;
  }

  @Override
  void read(String topic, String payload, boolean retained) {
    Entity entity = Objects.requireNonNull(entityOf(topic));
    if (!topic.endsWith("/state")) {
      noteUnit(entity, payload);
      return;
    }
    double state = Numbers.parse(payload);
    if (Double.isNaN(state) && !NO_VALUE.contains(payload)) {
      sink().skipped(Skip.NO_NUMBER);
      return;
    }
    entity.state = retained ? entity.state : state;
    entity.plausible |= !entity.channel.equals("temperature") || state <= WARMEST_ROOM;
    if (entity.plausible || !entity.unit.isEmpty() || Double.isNaN(state)) {
      tell(entity.device, Map.of(entity.channel, converted(entity, state)), "", retained);
    } else if (!retained) {
      sink().skipped(Skip.NO_UNIT);
    }
  }

  /** The unit is JSON, and follows the state that it belongs to. */
  private void noteUnit(Entity entity, String json) {
    String unit =
        Unit.spelt(json.replace("\\u00b0", "").replace("\\u00b2", "2"))
            .map(Unit::symbol)
            .orElse("");
    if (!unit.equals(entity.unit)) {
      entity.unit = unit;
      if (!Double.isNaN(entity.state)) {
        tell(entity.device, Map.of(entity.channel, converted(entity, entity.state)), "", false);
      }
    }
  }

  /** NaN for what is no such measure after all, like a boiler's pressure in bar. */
  private double converted(Entity entity, double state) {
    Optional<Unit> from = Unit.spelt(entity.unit);
    Optional<Unit> to = Unit.spelt(channels.unitOf(entity.channel));
    if (from.isEmpty() || to.isEmpty()) {
      return state;
    }
    return from.get().convertsTo(to.get()) ? from.get().convert(state, to.get()) : Double.NaN;
  }

  private @Nullable Entity entityOf(String topic) {
    Matcher parts = topics.matcher(topic);
    Entity entity = parts.matches() ? entities.computeIfAbsent(parts.group(1), this::split) : null;
    if (entities.size() > MOST_ENTITIES) {
      entities.remove(entities.keySet().iterator().next());
    }
    return entity;
  }

  private @Nullable Entity split(String id) {
    Matcher numbered = NUMBERED.matcher(id);
    Entity repeated = numbered.matches() ? split(numbered.group(1), numbered.group(2)) : null;
    return repeated != null ? repeated : split(id, "");
  }

  private @Nullable Entity split(String name, String number) {
    List<String> words = List.of(name.split("_", -1));
    for (int first = Math.max(0, words.size() - MOST_WORDS_OF_CHANNEL);
        first < words.size();
        first++) {
      Optional<String> channel =
          channels.take(String.join("_", words.subList(first, words.size())));
      if (channel.isPresent()) {
        return new Entity(
            (first == 0 ? name : String.join("_", words.subList(0, first))) + number,
            channel.get());
      }
    }
    return null;
  }
}
