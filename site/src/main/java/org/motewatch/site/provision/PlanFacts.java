package org.motewatch.site.provision;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.Durations;
import org.motewatch.profiles.model.BoardProfile;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.Lora;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.time.Windows;
import org.motewatch.site.file.Site;
import org.motewatch.site.route.Network;
import org.motewatch.site.route.Route;

/** What an owner should know of a plan before building it. */
final class PlanFacts {
  private PlanFacts() {}

  static List<Map.Entry<String, String>> of(
      Site site, Network network, Map<String, Integer> numbers) {
    Map<Integer, String> names = new HashMap<>(Map.of(0, "gateway"));
    numbers.forEach((name, number) -> names.put(number, name));
    List<Map.Entry<String, String>> facts = new ArrayList<>();
    for (Site.SiteRadio radio : site.radios()) {
      facts.add(Map.entry("Radio", radio.name() + ": " + describe(radio.profile())));
    }
    String label = "Routes";
    for (Site.Node node : site.nodes()) {
      Route route = network.route(numbers.getOrDefault(node.name(), 0));
      facts.add(
          Map.entry(
              label,
              node.name()
                  + " -> "
                  + names.get(route.parent())
                  + (route.backup() == Route.NO_BACKUP
                      ? ""
                      : ", or else " + names.get(route.backup()))
                  + (route.outOfRange()
                      ? String.format(
                          Locale.ROOT,
                          " (%.0f m, which is out of range: add a relay, or state range_metres)",
                          route.metres())
                      : "")));
      label = "";
    }
    label = "Earlier";
    for (Site.Node node : site.nodes()) {
      List<Integer> former = network.formerlyRoutedThrough(numbers.getOrDefault(node.name(), 0));
      if (!former.isEmpty()) {
        facts.add(
            Map.entry(
                label,
                node.name()
                    + " may still pass on the records of "
                    + former.stream().map(names::get).collect(Collectors.joining(", "))
                    + ", until you --rekey it"));
        label = "";
      }
    }
    double watts =
        site.nodes().stream()
            .flatMap(node -> node.board().stream())
            .mapToDouble(BoardProfile::idleWatts)
            .sum();
    if (watts > 0) {
      facts.add(
          Map.entry(
              "Power",
              String.format(
                  Locale.ROOT, "the boards that are named draw %.1f W when idle", watts)));
    }
    Windows windows = site.windows();
    long slowest = site.nodes().stream().mapToLong(Site.Node::period).max().orElseThrow();
    long notice =
        WatchedNode.patience(site.heartbeat(), slowest, windows)
            + windows.length()
            + windows.grace();
    facts.add(
        Map.entry(
            "Silence",
            "a dead node is noticed after about "
                + Durations.readable(notice)
                + "; a shorter heartbeat makes that sooner"));
    return facts;
  }

  private static String describe(RadioProfile radio) {
    Lora lora = radio.lora();
    String duty =
        radio.dutyCycle() < 1
            ? ", at most "
                + Cells.number((double) Math.round(radio.dutyCycle() * 3600))
                + " s on the air an hour"
            : "";
    if (lora != null) {
      return Cells.number((double) lora.frequencyHertz() / 1e6)
          + " MHz, SF"
          + lora.spreadingFactor()
          + ", "
          + lora.powerDbm()
          + " dBm"
          + duty;
    }
    return radio.bridge()
        + duty
        + (radio.bridge() == BridgeKind.TRANSPARENT
            ? "; Motewatch cannot set its band or power, so set them on each module"
            : "");
  }
}
