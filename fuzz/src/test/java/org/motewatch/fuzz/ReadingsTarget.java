package org.motewatch.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;

/** A table of readings in any of its forms. What is read must come out in the order of time. */
record ReadingsTarget(Path file) implements Target {
  @Override
  public List<byte[]> seeds() {
    List<String> tables = new ArrayList<>(Examples.blocks("input.md", ""));
    // The page also shows layouts, labels and what is printed.
    tables.removeIf(block -> block.startsWith("node,") || block.startsWith("Read "));
    tables.add(
        "Date;Time;Node;Temp (°F);RH %\n13.01.2026;10:00;a;61,5;40\n13.01.2026;10:01;a;61,7;41\n");
    tables.add("time,node,t\n1777852800,a,1e1\n1777852860,b,\n1777852830,a,-2\n");
    tables.add("time\tshed\tbarn\n1/13/2026 1:00 PM\t16.2\t15\n1/13/2026 1:05 PM\t16.3\tNaN\n");
    tables.add("[{\"time\": 1777852800000, \"node\": \"a\", \"air\": {\"temperature\": 16.2}}]");
    return Target.texts(tables);
  }

  @Override
  public void parse(byte[] input) throws IOException {
    try (Readings readings =
        Tables.of(Files.write(file, input)).read(file.getParent(), rows -> {})) {
      long[] latest = {Long.MIN_VALUE};
      readings.forEach(
          row -> {
            if (row.time() < latest[0] || row.values().length != readings.channels().size()) {
              throw new AssertionError("a row is out of order, or lacks a channel");
            }
            latest[0] = row.time();
          });
    }
  }
}
