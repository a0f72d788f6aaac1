package org.motewatch.agent.daemon;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.motewatch.agent.core.proxy.Rhythm;
import org.motewatch.agent.core.proxy.Seat;
import org.motewatch.fuzz.Target;

/** A proxy's list of its devices. */
public record RosterTarget(Path file) implements Target {
  @Override
  public List<byte[]> seeds() throws IOException {
    RosterFile.write(
        file,
        List.of(
            new Seat("0x01", "shed", List.of("temperature", "co2"), new Rhythm(HOUR, DAY), true)));
    return List.of(Files.readAllBytes(file));
  }

  @Override
  public void parse(byte[] input) throws IOException {
    RosterFile.read(Files.write(file, input));
  }
}
