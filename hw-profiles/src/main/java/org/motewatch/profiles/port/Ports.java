package org.motewatch.profiles.port;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tinylog.Logger;

/** TCP ports of the loopback. */
public final class Ports {
  /** A port stays free until its taker listens, so the system may offer it again meanwhile. */
  private static final Set<Integer> CHOSEN = ConcurrentHashMap.newKeySet();

  private Ports() {}

  /** That one if it is free at present, or else any that this process has not been given yet. */
  public static int free(int wanted) throws IOException {
    try (ServerSocket free = new ServerSocket(wanted, 1, InetAddress.getLoopbackAddress())) {
      int port = free.getLocalPort();
      return CHOSEN.add(port) || port == wanted ? port : free(0);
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
