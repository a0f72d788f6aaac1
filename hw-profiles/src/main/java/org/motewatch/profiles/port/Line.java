package org.motewatch.profiles.port;

import java.io.Closeable;
import java.io.IOException;

/** An open serial port or socket. One thread may read while another writes, and any may close. */
public interface Line extends Closeable {
  int READ_TIMEOUT_MILLIS = 200;

  /** Returns 0 if nothing came in time, and throws once the line is gone. */
  int read(byte[] buffer) throws IOException;

  /** Likewise, but it may wait for some seconds, which wakes an idle board less often. */
  default int readPatiently(byte[] buffer) throws IOException {
    return read(buffer);
  }

  /** May block for good, until the line is closed. */
  void write(byte[] bytes) throws IOException;

  @Override
  void close();
}
