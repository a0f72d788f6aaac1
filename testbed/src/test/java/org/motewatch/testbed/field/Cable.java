package org.motewatch.testbed.field;

import java.nio.file.Files;
import java.nio.file.Path;
import org.motewatch.profiles.port.PortName;

/** Two pseudo-terminals joined by socat: one for the host, and one for the emulated radio. */
final class Cable implements AutoCloseable {
  final Path hostEnd;
  final Path radioEnd;
  private final Process socat;

  Cable(Path folder, String name) throws Exception {
    hostEnd = folder.resolve(name + "-host");
    radioEnd = folder.resolve(name + "-radio");
    socat =
        new ProcessBuilder(
                "socat", "pty,raw,echo=0,link=" + hostEnd, "pty,raw,echo=0,link=" + radioEnd)
            .start();
    Await.until("socat has made its links", () -> Files.exists(hostEnd) && Files.exists(radioEnd));
  }

  static PortName port(Path end) {
    return PortName.parse(end.toString());
  }

  @Override
  public void close() {
    socat.destroy();
    socat.onExit().join();
  }
}
