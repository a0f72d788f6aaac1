package org.motewatch.site.file;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.BoardProfile;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.PortName;

/** Reads a site file's radios, each into a profile of its own. */
final class SiteRadios {
  private static final int USUAL_TCP_PORT = 7483;

  /** Keys that go straight into the radio's profile. */
  private static final List<String> TUNING =
      List.of(
          "baud",
          "api_mode",
          "frame_bytes",
          "range_metres",
          "duty_cycle",
          "spreading_factor",
          "frequency_hertz",
          "power_dbm",
          "bits_per_second");

  private final Map<String, Site.SiteRadio> radios = new LinkedHashMap<>();
  private final Map<String, String> nodePorts = new HashMap<>();

  /** Adds the radios' profiles to {@code profileKeys}. */
  SiteRadios(Table site, Map<String, String> profileKeys) {
    Profiles known = site.at("profiles", () -> Profiles.extendedBy(profileKeys));
    Table all = site.table("radios");
    if (all.keys().isEmpty()) {
      throw site.problem(
          "radios", "a site needs a radio, such as [radios.lan] with profile = \"tcp\"");
    }
    for (String name : all.keys()) {
      Table radio =
          all.table(name)
              .allowing(
                  Stream.concat(
                          Stream.of("profile", "port", "gateway_port", "host", "listen"),
                          TUNING.stream())
                      .toArray(String[]::new));
      String profile = "site-" + SiteReader.name(all, name, name);
      String like =
          radio.choice(
              "profile",
              known.names("radio").stream()
                  .filter(one -> known.radio(one).bridge() != BridgeKind.NONE)
                  .toList());
      profileKeys.put("radio." + profile + ".like", like);
      if (known.radio(like).needsRegion()) {
        if (!site.has("region")) {
          throw radio.problem(
              "profile",
              "a site with LoRa must name its region at the top of the file, such as region = \"EU868\"");
        }
        profileKeys.put(
            "radio." + profile + ".region", site.choice("region", known.names("region")));
      }
      if (radio.has("frequency_hertz") && !radio.has("duty_cycle")) {
        throw radio.problem(
            "frequency_hertz",
            "another frequency may have another duty cycle, so state duty_cycle too");
      }
      for (String key : TUNING) {
        if (radio.has(key)) {
          profileKeys.put(
              "radio." + profile + "." + key.replace('_', '-'),
              Cells.number(radio.number(key, 0, 0, 1e12)));
          radio.at(key, () -> Profiles.extendedBy(profileKeys).radio(profile));
        }
      }
      add(name, radio.at("profile", () -> Profiles.extendedBy(profileKeys).radio(profile)), radio);
    }
  }

  List<Site.SiteRadio> all() {
    return List.copyOf(radios.values());
  }

  /** A node need not name the site's only radio. */
  Site.SiteRadio of(Table node) {
    return Objects.requireNonNull(
        radios.get(
            radios.size() == 1 && !node.has("radio")
                ? all().get(0).name()
                : node.choice("radio", radios.keySet())));
  }

  /** The node's own port, or else the radio's, or else its board's. */
  PortName portOf(Table node, Site.SiteRadio radio, Optional<BoardProfile> board) {
    String usual = nodePorts.getOrDefault(radio.name(), "");
    String port =
        node.text("port", usual.isEmpty() ? board.map(BoardProfile::uart).orElse("") : usual);
    return port(node, "port", port.isEmpty() ? node.text("port") : port, radio.profile());
  }

  private void add(String name, RadioProfile profile, Table radio) {
    PortName gatewayPort;
    if (profile.bridge() == BridgeKind.TCP) {
      int number = radio.whole("port", USUAL_TCP_PORT, 1, 0xFFFF);
      String host = radio.text("host");
      boolean local = host.equals("localhost") || host.startsWith("127.") || host.equals("::1");
      nodePorts.put(name, "tcp@" + host + ":" + number);
      gatewayPort =
          new PortName(PortName.Sort.TCP, radio.text("listen", local ? host : "0.0.0.0"), number);
    } else {
      nodePorts.put(name, radio.text("port", ""));
      String key = radio.has("gateway_port") ? "gateway_port" : "port";
      gatewayPort = port(radio, key, radio.text(key), profile);
    }
    if (radios.values().stream().anyMatch(other -> other.gatewayPort().equals(gatewayPort))) {
      throw radio.problem(
          "port",
          "the gateway already has a radio on "
              + gatewayPort
              + "; give this one its own gateway_port");
    }
    radios.put(name, new Site.SiteRadio(name, profile, gatewayPort));
  }

  private static PortName port(Table table, String key, String text, RadioProfile profile) {
    PortName port = table.at(key, () -> PortName.parse(text));
    if ((port.sort() == PortName.Sort.TCP) != (profile.bridge() == BridgeKind.TCP)
        || (port.sort() == PortName.Sort.SF && profile.bridge() != BridgeKind.TINYOS)) {
      throw table.problem(
          key, "the port " + port + " does not suit a " + profile.bridge() + " radio");
    }
    return port;
  }
}
