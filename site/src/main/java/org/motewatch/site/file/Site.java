package org.motewatch.site.file;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.motewatch.agent.sensor.SensorSpec;
import org.motewatch.gateway.core.plan.Limits;
import org.motewatch.profiles.model.BoardProfile;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.PortName;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;
import org.motewatch.site.layout.Place;

/**
 * A site as its owner describes it.
 *
 * @param profileKeys the owner's own profiles, with one for each of the site's radios
 * @param clockStart where a fast clock starts; NEVER on a real site
 */
public record Site(
    Scheme scheme,
    Windows windows,
    int theta,
    long heartbeat,
    long clockStart,
    double clockSpeed,
    Gateway gateway,
    List<SiteRadio> radios,
    List<Node> nodes,
    Limits limits,
    Map<String, Double> tolerances,
    Map<String, String> profileKeys) {

  /**
   * The gateway's place, and how much history it keeps.
   *
   * @param site the site's name
   * @param retentionDays 0 where the owner has set no bound, like {@code databaseMegabytes}
   * @param rules the text of the owner's rule file; empty for the built-in rules
   * @param outletKeys the dashboard, the broker and the webhooks, as the gateway reads them
   */
  public record Gateway(
      String site,
      Place place,
      String state,
      int retentionDays,
      int databaseMegabytes,
      String rules,
      Map<String, String> outletKeys) {}

  /** A radio that the gateway has, and that nodes may name. */
  public record SiteRadio(String name, RadioProfile profile, PortName gatewayPort) {}

  /**
   * One node.
   *
   * @param parent the node or "gateway" that the owner chose; empty to have it planned
   */
  public record Node(
      String name,
      Place place,
      SiteRadio radio,
      PortName port,
      String parent,
      long period,
      Optional<BoardProfile> board,
      List<SensorSpec> sensors,
      Optional<Proxy> proxy,
      String state,
      double outboxMegabytes,
      double rawMegabytes) {

    public List<String> channels() {
      return sensors.stream().flatMap(sensor -> sensor.channels().stream()).toList();
    }
  }

  /**
   * What makes a node a proxy.
   *
   * @param sourceKeys the sources, as the agent reads them
   * @param channels those that its devices may come to have
   */
  public record Proxy(
      Map<String, String> sourceKeys,
      Set<String> channels,
      int mostDevices,
      boolean separateRooms,
      List<String> excluded,
      List<Device> devices) {
    public static final int USUAL_MOST_DEVICES = 500;
    public static final int MOST_DEVICES = 2000;
  }

  /**
   * A device that the owner has named or placed.
   *
   * @param id as its source calls it
   */
  public record Device(String id, String name, Place place) {}
}
