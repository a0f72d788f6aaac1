package org.motewatch.profiles.port;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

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
}
