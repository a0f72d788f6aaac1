package org.motewatch.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.motewatch.profiles.trace.Trace;

/** The project's own examples. Targets run in this module's folder. */
public final class Examples {
  static final List<String> LAYOUTS =
      List.of(
          "node,x,y,zone\nshed,1.5,2,north\nbarn,-4,7,\ngateway,0,0,\n",
          "node;x (ft);y (ft)\n1;1,5;2\n2;3;4\n",
          "node,latitude,longitude\na,52.52 N,13.40 E\nb,52.53,13.41\n",
          "1 21.5 23\n2 24.5 20\n");

  static final List<String> LABELS =
      List.of(
          "node,channel,start,end,label,incident\nshed,temperature,2026-05-04T00:00:00Z,2026-05-04T01:00:00Z,fault,1\n",
          "time,node,label\n1777852800,a,event\n1777852860,b,ok\n");

  private static final Path PROJECT = Path.of("..");
  private static final Path TRACES = PROJECT.resolve("testbed/src/test/resources/traces");
  private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```");

  private Examples() {}

  /** The blocks of one language on a page of the manual. */
  public static List<String> blocks(String page, String language) {
    return FENCED
        .matcher(text(PROJECT.resolve("docs").resolve(page)))
        .results()
        .filter(block -> block.group(1).equals(language))
        .map(block -> block.group(2))
        .toList();
  }

  static Trace trace(String name) {
    return Trace.read(TRACES.resolve(name + ".trace"));
  }

  static List<String> traces() {
    try (Stream<Path> files = Files.list(TRACES)) {
      return files.sorted().map(Examples::text).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
