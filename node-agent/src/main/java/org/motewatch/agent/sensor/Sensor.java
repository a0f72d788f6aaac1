package org.motewatch.agent.sensor;

import java.io.Closeable;
import java.io.IOException;

/** One source of values. Only its own thread reads it. */
public interface Sensor extends Closeable {
  /**
   * One value for each of its channels, NaN where there is none. It may take long, or never return.
   *
   * @throws IOException with the cause in a person's words
   */
  double[] read() throws IOException, InterruptedException;

  /** May be called from another thread, to free a read. */
  @Override
  default void close() {}
}
