package org.motewatch.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.motewatch.agent.daemon.OutboxTarget;
import org.motewatch.agent.daemon.RosterTarget;
import org.motewatch.agent.sensor.SensorTarget;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.mqtt.BrokerTarget;
import org.motewatch.profiles.trace.Trace;
import org.motewatch.profiles.trace.TraceDecoder;
import org.motewatch.site.label.Labels;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.provision.SiteTarget;

/** Every target by its name, and Jazzer's way in. */
public final class Targets {
  private static Target chosen;

  private Targets() {}

  /** A target may keep files in {@code scratch}. */
  static Map<String, Target> all(Path scratch) {
    Map<String, Target> all = new LinkedHashMap<>();
    Path table = scratch.resolve("temperature.csv");
    all.put("records", new RecordTarget());
    all.put("frames", new FrameTarget());
    all.put("table", new ReadingsTarget(table));
    SiteTarget sites = new SiteTarget(scratch.resolve("site.toml"));
    all.put("site", sites);
    all.put("station", new StationTarget(sites));
    all.put("layout", new FileTarget(table, Examples.LAYOUTS, file -> Layout.read(file, scratch)));
    all.put("labels", new FileTarget(table, Examples.LABELS, file -> Labels.read(file, scratch)));
    all.put("outbox", new OutboxTarget(scratch.resolve("outbox")));
    all.put(
        "trace",
        new FileTarget(
            scratch.resolve("trace"),
            Examples.traces(),
            file -> TraceDecoder.decode(Trace.read(file), line -> {})));
    all.put("rules", new RuleTarget());
    all.put("tinyos", new BridgeTarget("telosb"));
    all.put("forwarder", new BridgeTarget("telosb-sf"));
    all.put("xbee", new BridgeTarget("xbee-zigbee", "xbee-zigbee-api1", "xbee-802154"));
    all.put("rylr", new BridgeTarget("rylr998"));
    all.put("kiss", new BridgeTarget("kiss", "rnode"));
    all.put("plain", new BridgeTarget("e32", BridgeTarget.TCP));
    all.put("proxy", new ProxyTarget());
    all.put("sensors", new SensorTarget(table));
    all.put("roster", new RosterTarget(scratch.resolve("roster")));
    all.put("broker", new BrokerTarget());
    return all;
  }

  /** Writes each target's seeds into its own folder below the given one, and prints its name. */
  public static void main(String[] args) throws IOException {
    Path corpus = Files.createDirectories(Path.of(args[0]));
    for (Map.Entry<String, Target> target : all(corpus).entrySet()) {
      Path folder = Files.createDirectories(corpus.resolve(target.getKey() + ".corpus"));
      List<byte[]> seeds = target.getValue().seeds();
      for (int i = 0; i < seeds.size(); i++) {
        Files.write(folder.resolve("seed-" + i), seeds.get(i));
      }
      System.out.println(target.getKey());
    }
  }

  /** Takes the target's name and a scratch folder. */
  public static void fuzzerInitialize(String[] args) throws IOException {
    chosen =
        Objects.requireNonNull(
            all(Files.createDirectories(Path.of(args[1]))).get(args[0]), "no such target");
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    try {
      chosen.parse(input);
    } catch (InputException refusal) {
      if (refusal.getMessage().isBlank()) {
        throw new AssertionError("a refusal names no cause", refusal);
      }
    }
  }
}
