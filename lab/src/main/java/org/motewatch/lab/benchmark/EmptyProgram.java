package org.motewatch.lab.benchmark;

/** What Java itself takes. It waits until it is stopped. */
public final class EmptyProgram {
  private EmptyProgram() {}

  public static void main(String[] args) throws InterruptedException {
    Thread.currentThread().join();
  }
}
