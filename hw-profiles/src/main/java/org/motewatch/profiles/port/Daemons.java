package org.motewatch.profiles.port;

/** Threads and time, as both daemons use them. */
public final class Daemons {
  private static final long JOIN_MILLIS = 6_000;

  /** Work that ends when its thread is interrupted. */
  public interface Work {
    void run() throws InterruptedException;
  }

  private Daemons() {}

  /** Not started. It does not keep the program alive. */
  public static Thread thread(String name, Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            },
            name);
    thread.setDaemon(true);
    return thread;
  }

  public static void join(Thread thread) {
    try {
      thread.join(JOIN_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** From an arbitrary start. Setting the wall clock does not move it. */
  public static long micros() {
    return System.nanoTime() / 1_000;
  }
}
