package org.motewatch.site.provision;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.site.file.Site;
import org.motewatch.site.layout.Place;
import org.motewatch.site.route.Route;
import org.motewatch.site.route.RoutePlanner;

/** Plans each radio's tree, with the parents that the owner chose, and backups. */
final class SiteRoutes {
  private SiteRoutes() {}

  /** By the nodes' numbers. */
  static SortedMap<Integer, Route> plan(Site site, Map<String, Integer> numbers) {
    SortedMap<Integer, Route> all = new TreeMap<>();
    for (Site.SiteRadio radio : site.radios()) {
      // By number, so that a new node does not change how the others break their ties.
      List<Site.Node> nodes =
          site.nodes().stream()
              .filter(node -> node.radio().equals(radio))
              .sorted(Comparator.comparingInt(node -> numbers.getOrDefault(node.name(), 0)))
              .toList();
      List<String> names = nodes.stream().map(Site.Node::name).toList();
      boolean direct = radio.profile().bridge() == BridgeKind.TCP;
      List<Place> places =
          nodes.stream().map(node -> direct ? Place.UNKNOWN : node.place()).toList();
      Map<Integer, Integer> chosen = new HashMap<>();
      for (int i = 0; i < nodes.size(); i++) {
        if (!nodes.get(i).parent().isEmpty()) {
          chosen.put(i + 1, names.indexOf(nodes.get(i).parent()) + 1);
        }
      }
      List<Route> routes =
          RoutePlanner.planWithBackups(
              site.gateway().place(),
              places,
              radio.profile().rangeMetres(),
              chosen,
              index -> names.get(index - 1));
      IntUnaryOperator number =
          index -> index <= 0 ? index : numbers.getOrDefault(names.get(index - 1), 0);
      for (int i = 0; i < routes.size(); i++) {
        Route route = routes.get(i);
        all.put(
            number.applyAsInt(i + 1),
            new Route(
                number.applyAsInt(route.parent()),
                route.metres(),
                route.depth(),
                route.outOfRange(),
                number.applyAsInt(route.backup())));
      }
    }
    return all;
  }
}
