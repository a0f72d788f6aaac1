package org.motewatch.site.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.site.text.Delimited;

/** The places of the nodes, by name, and of the gateway. */
public record Layout(Map<String, Place> nodes, Place gateway) {
  public static final Layout NONE = new Layout(Map.of(), Place.UNKNOWN);

  private static final String GATEWAY = "gateway";
  private static final int ROWS_BEFORE_HEADER = 20;
  private static final double FARTHEST_METRES = 1e8;

  /** Reads {@code node,x,y} with an optional {@code zone}. Any bad row is refused. */
  public static Layout read(Path file, Path scratch) throws IOException {
    Map<String, Place> places = new LinkedHashMap<>();
    try (Delimited table = Delimited.open(file, scratch)) {
      List<String> header = header(table);
      while (table.next()) {
        String name = table.name(header.indexOf("node"));
        name = name.equalsIgnoreCase(GATEWAY) ? GATEWAY : name;
        Place place = place(table, header);
        Place earlier = places.put(name, place);
        if (name.isEmpty() || name.getBytes(UTF_8).length > NodeRecord.MAX_NAME_BYTES) {
          throw table.problem(
              "line "
                  + table.line()
                  + ": a node's name must have 1 to "
                  + NodeRecord.MAX_NAME_BYTES
                  + " bytes");
        } else if (earlier != null && !earlier.equals(place)) {
          throw table.problem(
              "line " + table.line() + ": node " + name + " already has another place");
        } else if (places.size() > RecordCodec.MAX_NODE) {
          throw table.problem("it has more than " + RecordCodec.MAX_NODE + " nodes");
        }
      }
      if (places.isEmpty()) {
        throw table.problem("it has no nodes");
      }
    }
    Place gateway = places.remove(GATEWAY);
    return new Layout(
        places, gateway == null || !gateway.isKnown() ? centre(places.values()) : gateway);
  }

  /** With numbered nodes spelt as in {@code names}, since spreadsheets turn 07 into 7 or 7.0. */
  public Layout speltAs(List<String> names) {
    Set<String> exact = new HashSet<>(names);
    Map<String, String> byNumber = new HashMap<>();
    names.stream()
        .filter(name -> !nodes.containsKey(name))
        .forEach(name -> byNumber.putIfAbsent(plainNumber(name), name));
    Map<String, Place> spelt = new LinkedHashMap<>();
    nodes.forEach(
        (name, place) ->
            spelt.put(
                exact.contains(name) ? name : byNumber.getOrDefault(plainNumber(name), name),
                place));
    return new Layout(spelt, gateway);
  }

  private static String plainNumber(String name) {
    return name.replaceFirst("^0*(\\d+)(\\.0+)?$", "$1");
  }

  public Place of(String node) {
    return nodes.getOrDefault(node, Place.UNKNOWN);
  }

  private static List<String> header(Delimited table) {
    for (int row = 0; row < ROWS_BEFORE_HEADER && table.next(); row++) {
      List<String> names =
          table.names().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
      if (names.containsAll(List.of("node", "x", "y"))) {
        return names;
      }
    }
    throw table.problem("a layout needs the header node,x,y, and may add zone");
  }

  /** A node may have a zone and no position. */
  private static Place place(Delimited table, List<String> header) {
    int x = header.indexOf("x");
    int y = header.indexOf("y");
    String zone = header.contains("zone") ? table.name(header.indexOf("zone")) : "";
    if (table.width() > header.size()) {
      throw table.problem("line " + table.line() + " has more fields than the header");
    } else if (table.size() > Math.max(x, y)
        && table.cell(x).isEmpty()
        && table.cell(y).isEmpty()) {
      return new Place(Double.NaN, Double.NaN, zone);
    }
    return new Place(metres(table, x), metres(table, y), zone);
  }

  private static double metres(Delimited table, int column) {
    BigDecimal number = table.number(table.cell(column));
    if (number == null || !(Math.abs(number.doubleValue()) <= FARTHEST_METRES)) {
      throw table.problem("line " + table.line() + ": x and y must be numbers, in metres");
    }
    return number.doubleValue();
  }

  /** Of the bounding box of those that are known. */
  public static Place centre(Collection<Place> places) {
    return new Place(middle(places, Place::x), middle(places, Place::y), "");
  }

  private static double middle(Collection<Place> places, ToDoubleFunction<Place> axis) {
    DoubleSummaryStatistics extent =
        places.stream().filter(Place::isKnown).mapToDouble(axis).summaryStatistics();
    return (extent.getMin() + extent.getMax()) / 2;
  }
}
