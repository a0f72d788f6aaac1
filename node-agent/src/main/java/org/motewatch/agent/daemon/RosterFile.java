package org.motewatch.agent.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.agent.core.proxy.Rhythm;
import org.motewatch.agent.core.proxy.Seat;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StateFolder;

/** A proxy's seats on disk, as a properties file that is replaced whole. */
final class RosterFile {
  private static final String FORMAT = "1";

  private RosterFile() {}

  static List<Seat> read(Path file) {
    if (Files.notExists(file)) {
      return List.of();
    }
    Section keys = new Section(file + ": ", Section.read(file));
    if (!keys.text("format", "").equals(FORMAT)) {
      throw new InputException(
          file
              + " is not a list of devices that this version reads; move it away to have them join anew");
    }
    List<Seat> seats = keys.list("seat").stream().map(RosterFile::seat).toList();
    keys.expectNoMore();
    return seats;
  }

  static void write(Path file, List<Seat> seats) throws IOException {
    Map<String, String> keys = new HashMap<>(Map.of("format", FORMAT));
    for (int place = 0; place < seats.size(); place++) {
      Seat seat = seats.get(place);
      String prefix = "seat." + place + ".";
      keys.put(prefix + "device", seat.device());
      keys.put(prefix + "name", seat.name());

      keys.put(prefix + "awake", Boolean.toString(seat.awake()));
      keys.put(prefix + "longest-pause", Long.toString(seat.rhythm().longestPause()));
      keys.put(prefix + "observed", Long.toString(seat.rhythm().observed()));
      keys.putAll(Section.ofTexts(prefix + "channel", seat.channels()));
    }
    StateFolder.replace(file, Section.format(keys).getBytes(UTF_8));
  }

  private static Seat seat(Section keys) {
    Seat seat =
        new Seat(
            keys.text("device", ""),
            keys.text("name", ""),
            keys.texts("channel"),
            new Rhythm(
                (long) keys.number("longest-pause", 0, 0, 1e15),
                (long) keys.number("observed", 0, 0, 1e15)),
            keys.flag("awake", false));
    keys.expectNoMore();
    return seat;
  }
}
