package org.motewatch.profiles.port;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.tinylog.Logger;

/** TCP ports of the loopback. */
public final class Ports {
  private Ports() {}

  /** That one if it is free at present, or else any. */
  public static int free(int wanted) throws IOException {
    try (ServerSocket free = new ServerSocket(wanted, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    } catch (IOException e) {
      if (wanted == 0) {
        throw e;
      }
      return free(0);
    }
  }

  /** Returns once something listens there, or after so long. */
  public static void awaitListener(PortName port, long patience) throws InterruptedException {
    for (long giveUp = Daemons.micros() + patience; Daemons.micros() < giveUp; Thread.sleep(20)) {
      try {
        port.open(0).close();
        return;
      } catch (IOException e) {
        Logger.debug("nothing listens on {} yet", port);
      }
    }
  }
}
