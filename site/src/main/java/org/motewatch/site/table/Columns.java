package org.motewatch.site.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.record.NodeRecord;

/**
 * Which column holds what.
 *
 * @param date -1 unless the date stands apart from the time
 * @param channels the column of each channel, by the channel's name
 * @param count how many columns a row has
 */
record Columns(int date, int time, int node, Map<String, Integer> channels, int count) {
  private static final Set<String> TIME = Set.of("time", "timestamp", "datetime");
  private static final Set<String> NODE =
      Set.of("node", "sensor", "device", "device_id", "mote", "station");
  private static final String SKIPPED = "-";

  /** A header is the first row that names both a time and a node. */
  static boolean isHeader(List<String> names) {
    return indexOf(names, NODE) >= 0
        && (indexOf(names, TIME) >= 0 || indexOf(names, Set.of("date")) >= 0);
  }

  static Columns of(List<String> names, Function<String, InputException> problem) {
    if (!isHeader(names)) {
      throw problem.apply("the columns must include time and node");
    }
    int time = indexOf(names, TIME);
    int date = indexOf(names, Set.of("date"));
    int node = indexOf(names, NODE);
    Map<String, Integer> channels = new LinkedHashMap<>();
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      if (column == time
          || column == date
          || column == node
          || name.equals(SKIPPED)
          || name.isEmpty()) {
        continue;
      }
      if (name.getBytes(UTF_8).length > NodeRecord.MAX_NAME_BYTES) {
        throw problem.apply(
            "the name of column "
                + (column + 1)
                + " is longer than "
                + NodeRecord.MAX_NAME_BYTES
                + " bytes");
      }
      if (channels.put(name, column) != null
          || name.equalsIgnoreCase(names.get(node))
          || name.equalsIgnoreCase(names.get(Math.max(time, date)))) {
        throw problem.apply("two columns are named " + UnusableRow.quote(name));
      }
    }
    return new Columns(time < 0 ? -1 : date, time < 0 ? date : time, node, channels, names.size());
  }

  /** The plainest name wins, so a column called node is the node even beside one called sensor. */
  private static int indexOf(List<String> names, Set<String> wanted) {
    int found = -1;
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column).toLowerCase(Locale.ROOT);
      if (wanted.contains(name) && (found < 0 || name.equals("node") || name.equals("time"))) {
        found = column;
      }
    }
    return found;
  }
}
