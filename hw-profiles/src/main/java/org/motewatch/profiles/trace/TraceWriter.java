package org.motewatch.profiles.trace;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.InputException;

/** Records a trace, up to a bound. Thread-safe. A trace that fails never stops the radio. */
public final class TraceWriter implements Closeable {
  public static final TraceWriter NONE = new TraceWriter(null);

  private static final long MOST_BYTES = 64L << 20;

  private final long start = System.nanoTime();
  private final @Nullable PrintWriter out;
  private long written;

  private TraceWriter(@Nullable PrintWriter out) {
    this.out = out;
  }

  /**
   * Starts a file.
   *
   * @param dialect the bridge and its mode, as {@link Trace#dialect} gives them
   */
  public static TraceWriter create(Path file, String dialect) {
    try {
      PrintWriter out = new PrintWriter(Files.newBufferedWriter(file), true);
      out.println(Trace.FIRST_WORDS + dialect);
      return new TraceWriter(out);
    } catch (IOException e) {
      throw new InputException("cannot write " + file + ": " + InputException.why(e));
    }
  }

  public void add(boolean toRadio, byte[] bytes, int length) {
    if (out == null || length == 0) {
      return;
    }
    synchronized (this) {
      if (written < MOST_BYTES) {
        String line =
            String.format(
                Locale.ROOT,
                "%.6f %s %s",
                (double) (System.nanoTime() - start) / 1e9,
                toRadio ? ">" : "<",
                HexFormat.of().formatHex(bytes, 0, length));
        written += line.length();
        out.println(line);
      }
    }
  }

  @Override
  public void close() {
    if (out != null) {
      out.close();
    }
  }
}
