package org.motewatch.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.gateway.web.WebConfig;
import org.motewatch.site.file.Site;
import org.motewatch.site.watch.Watch;
import org.motewatch.site.watch.WatchedSite;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "watch",
    description = "Watch the sensors on an MQTT broker, with the dashboard, until stopped.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch watch mqtt://localhost",
      "  motewatch watch mqtt://hub --username me --statestream homeassistant",
      "  motewatch watch mqtt://hub --topic 'sensors/{node}/{channel}'",
      "  motewatch watch mqtt://hub --name 0x00158d0001=attic --zone attic=upstairs \\",
      "      --exclude '*plug*' --limit 'temperature<5'",
      "%nThe broker's password is taken from the variable " + WatchCommand.PASSWORD + "."
    })
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class WatchCommand implements Callable<Integer> {
  static final String PASSWORD = "MOTEWATCH_MQTT_PASSWORD";

  @Parameters(paramLabel = "BROKER", description = "Such as mqtt://HOST or mqtts://HOST:8883.")
  String url;

  @Option(names = "--username", paramLabel = "NAME", description = "For the broker.")
  @Nullable String username;

  @Option(names = "--ca", paramLabel = "FILE", description = "The certificates to trust for mqtts.")
  @Nullable Path ca;

  @Option(
      names = "--zigbee2mqtt",
      paramLabel = "BASE",
      description =
          "Zigbee2MQTT's base topic (default: zigbee2mqtt, unless another source is given).")
  List<String> zigbee = new ArrayList<>();

  @Option(
      names = "--statestream",
      paramLabel = "BASE",
      description = "The base topic of Home Assistant's statestream.")
  List<String> statestream = new ArrayList<>();

  @Option(
      names = "--topic",
      paramLabel = "PATTERN",
      description = "Topics with plain numbers, with {node} and {channel} as levels.")
  List<String> patterns = new ArrayList<>();

  @Option(
      names = "--channels",
      paramLabel = "NAME",
      split = ",",
      description = "Take these values, in place of the usual ones.")
  List<String> channels = new ArrayList<>();

  @Option(names = "--name", paramLabel = "DEVICE=NAME", description = "Call a device so.")
  Map<String, String> names = new LinkedHashMap<>();

  @Option(names = "--zone", paramLabel = "DEVICE=ZONE", description = "Place a device in a zone.")
  Map<String, String> zones = new LinkedHashMap<>();

  @Option(
      names = "--exclude",
      paramLabel = "DEVICE",
      description = "Leave a device out; * stands for any text.")
  List<String> excluded = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "RULE",
      description =
          "An alarm, such as 'temperature<5', or 'battery<20@DEVICE' for one device or zone. Add 'for 30min' to wait that long, and 'instead' to replace its wider limits.")
  List<String> limits = new ArrayList<>();

  @Mixin AlertOptions alerts;

  @Option(
      names = "--most-devices",
      paramLabel = "N",
      description = "How many may join (default: ${DEFAULT-VALUE}).")
  int mostDevices = Site.Proxy.USUAL_MOST_DEVICES;

  @Option(
      names = "--shared-air",
      description =
          "The devices of a zone, or all, are in one space, and not each in a room of its own.")
  boolean sharedAir;

  @Option(
      names = "--period",
      paramLabel = "TIME",
      description = "How often a value that stands is looked at (default: ${DEFAULT-VALUE}).")
  String period = "1min";

  @Option(
      names = "--site",
      paramLabel = "NAME",
      description = "Its name, in topics and in Home Assistant (default: ${DEFAULT-VALUE}).")
  String site = "Motewatch";

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "Of the dashboard; any but the default, ${DEFAULT-VALUE}, needs a token.")
  String listen = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Of the dashboard (default: ${DEFAULT-VALUE}).")
  int port = WebConfig.DEFAULT_PORT;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where all is kept between runs (default: ~/.local/state/motewatch).")
  @Nullable Path state;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Watch.run(
        new WatchedSite(
            site,
            broker(),
            topics(),
            channels,
            names,
            zones,
            excluded,
            limits,
            mostDevices,
            !sharedAir,
            period,
            listen,
            port,
            alerts.webhooks(),
            alerts.email()),
        state == null ? Watch.usualFolder() : state);
    return 0;
  }

  private Map<String, String> broker() {
    Map<String, String> broker = new HashMap<>(Map.of("url", url));
    if (username != null) {
      broker.put("username", username);
      broker.put("password", Objects.requireNonNullElse(System.getenv(PASSWORD), ""));
    }
    if (ca != null) {
      broker.put("ca", ca.toAbsolutePath().toString());
    }
    return broker;
  }

  private List<Map.Entry<SourceSpec.Sort, String>> topics() {
    List<Map.Entry<SourceSpec.Sort, String>> topics = new ArrayList<>();
    zigbee.forEach(base -> topics.add(Map.entry(SourceSpec.Sort.ZIGBEE2MQTT, base)));
    statestream.forEach(base -> topics.add(Map.entry(SourceSpec.Sort.STATESTREAM, base)));
    patterns.forEach(pattern -> topics.add(Map.entry(SourceSpec.Sort.MQTT, pattern)));
    return topics.isEmpty()
        ? List.of(Map.entry(SourceSpec.Sort.ZIGBEE2MQTT, SourceSpec.USUAL_ZIGBEE_BASE))
        : topics;
  }
}
