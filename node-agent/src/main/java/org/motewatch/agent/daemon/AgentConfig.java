package org.motewatch.agent.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.profiles.Section.REQUIRED;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.proxy.ProxyConfig;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.agent.sensor.CsvPlayer;
import org.motewatch.agent.sensor.PolledSensors;
import org.motewatch.agent.sensor.SampleSource;
import org.motewatch.agent.sensor.SensorSpec;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.RecordCodec;

/**
 * A node's provisioned file.
 *
 * @param sources of the devices that it is a proxy for; none if it is not one
 * @param rawBytes room for its raw readings; 0 if it keeps none
 */
public record AgentConfig(
    StationFile station,
    NodeConfig core,
    List<SensorSpec> sensors,
    List<SourceSpec> sources,
    ProxyConfig proxy,
    long rawBytes) {
  /** A sensor with no profile is sent to this many decimals. */
  private static final int DECIMALS_IF_UNKNOWN = 3;

  private static final double MEGABYTE = 1 << 20;

  public static AgentConfig of(StationFile station) {
    Section keys = station.rest();
    if (station.isGateway()
        || station.radios().size() != 1
        || station.radios().get(0).links().parents().isEmpty()) {
      throw new InputException(
          station.file() + " is not a node's file; the gateway's is run with 'motewatch gateway'");
    }
    List<SensorSpec> sensors = keys.list("sensor").stream().map(SensorSpec::read).toList();
    Map<String, List<Limit>> limits = limits(keys);
    Function<String, ChannelProfile> profiles = profiles(station);
    List<ChannelSetup> channels =
        sensors.stream()
            .flatMap(sensor -> sensor.channels().stream())
            .map(
                name ->
                    new ChannelSetup(profiles.apply(name), limits.getOrDefault(name, List.of())))
            .toList();
    if (channels.size() > NodeRecord.MAX_CHANNELS) {
      throw keys.problem("sensor", "gives more than " + NodeRecord.MAX_CHANNELS + " channels");
    }
    checkName(keys, "name", station.name());
    channels.forEach(channel -> checkName(keys, "sensor", channel.profile().name()));
    StationFile.Attachment radio = station.radios().get(0);
    NodeConfig core =
        new NodeConfig(
            station.name(),
            radio.links(),
            station.medium(radio.radio()),
            new SendSlot(
                keys.whole("height", REQUIRED, 0, 0xFFFF),
                keys.whole("levels", REQUIRED, 1, 0xFFFF)),
            station.scheme(),
            station.windows(),
            station.theta(),
            keys.duration("period-seconds"),
            station.heartbeat(),
            channels,
            (long) (MEGABYTE * keys.number("outbox-megabytes", REQUIRED, 0.001, 1024)));
    AgentConfig config =
        new AgentConfig(
            station,
            core,
            sensors,
            keys.list("source").stream().map(SourceSpec::read).toList(),
            proxy(keys, profiles, limits),
            (long) (MEGABYTE * keys.number("raw-megabytes", 0, 0, 1e6)));
    keys.expectNoMore();
    return config;
  }

  private static void checkName(Section keys, String key, String name) {
    if (name.getBytes(UTF_8).length > NodeRecord.MAX_NAME_BYTES) {
      throw keys.problem(key, "gives a name of more than " + NodeRecord.MAX_NAME_BYTES + " bytes");
    }
  }

  private static Map<String, List<Limit>> limits(Section keys) {
    Map<String, List<Limit>> limits = new HashMap<>();
    for (Section limit : keys.list("limit")) {
      limits
          .computeIfAbsent(limit.text("channel"), any -> new ArrayList<>())
          .add(
              new Limit(
                  limit.flag("above", false),
                  limit.number("threshold", REQUIRED, -1e12, 1e12),
                  limit.whole("for-seconds", 0, 1, Integer.MAX_VALUE) * SECOND));
      limit.expectNoMore();
    }
    return limits;
  }

  private static Function<String, ChannelProfile> profiles(StationFile station) {
    Map<String, String> written = station.rest().take("tolerance");
    Section keys = new Section(station.file() + ": tolerance.", written);
    Map<String, Double> tolerances = new HashMap<>();
    written
        .keySet()
        .forEach(channel -> tolerances.put(channel, keys.number(channel, REQUIRED, 1e-9, 1e9)));
    return channel -> {
      ChannelProfile profile = station.profiles().channels().find(channel, DECIMALS_IF_UNKNOWN);
      Double tolerance = tolerances.get(channel);
      return tolerance == null ? profile : profile.withTolerance(tolerance);
    };
  }

  private static ProxyConfig proxy(
      Section keys, Function<String, ChannelProfile> profiles, Map<String, List<Limit>> limits) {
    Map<String, ProxyConfig.Known> known = new HashMap<>();
    for (Section device : keys.list("device")) {
      known.put(device.text("id"), new ProxyConfig.Known(device.text("name"), limits(device)));
      device.expectNoMore();
    }
    int first = keys.whole("first-device", 0, 1, RecordCodec.MAX_NODE);
    return new ProxyConfig(
        first,
        keys.whole("most-devices", 0, 1, RecordCodec.MAX_NODE + 1 - first),
        known,
        keys.texts("exclude"),
        profiles,
        limits);
  }

  public StationFile.Attachment radio() {
    return station.radios().get(0);
  }

  /** Relative paths count from the configuration's own folder. */
  public Path base() {
    return Objects.requireNonNull(station.file().toAbsolutePath().getParent());
  }

  public SampleSource openSensors() {
    if (sensors.size() == 1 && sensors.get(0).sort() == SensorSpec.Sort.CSV) {
      return new CsvPlayer(sensors.get(0), base(), station.name(), station.clockStart() != NEVER);
    }
    return new PolledSensors(sensors, spec -> spec.open(base()), core.period());
  }
}
