package org.motewatch.agent.sensor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.motewatch.fuzz.Target;

/** What a sensor gives: a 1-Wire device's answer, or a table to play. */
public record SensorTarget(Path file) implements Target {
  @Override
  public List<byte[]> seeds() {
    return Target.texts(
        List.of(
            "time,node,t\n2026-05-04T00:00:00Z,a,20.5\n1777852860,a,\n1777852920.5,b,1\n",
            "time,t\n0,1\n50 01 4b 46 7f ff 0c 10 1c : crc=1c YES\n50 01 4b 46 7f ff 0c 10 1c t=21000\n"));
  }

  @Override
  public void parse(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    try {
      if (!Double.isFinite(OneWire.parse(text.lines().skip(2).collect(Collectors.joining("\n"))))) {
        throw new AssertionError("a temperature is no number");
      }
    } catch (IOException refused) {
      // That is how a sensor says that it has no reading.
    }
    SensorSpec spec =
        new SensorSpec(
            SensorSpec.Sort.CSV,
            List.of("t"),
            List.of(Files.write(file, input).getFileName().toString()),
            1);
    try (CsvPlayer player = new CsvPlayer(spec, file.getParent(), "a", false)) {
      long last = 0;
      for (long due = player.dueAt(Optional.empty());
          due != NEVER;
          due = player.dueAt(Optional.empty())) {
        if (due < last) {
          throw new AssertionError("a row is played before the one above it");
        }
        last = due;
        player.fire();
      }
    }
  }
}
