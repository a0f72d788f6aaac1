package org.motewatch.testbed.replay;

/** Told how a long run is going. */
public interface Progress {
  Progress SILENT = (phase, done, total) -> {};

  /** A negative {@code total} is not known yet. */
  void at(String phase, long done, long total);
}
