package org.motewatch.agent.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.port.Trouble;
import org.motewatch.protocol.time.Micros;

/** A node's raw readings, in two CSV files that take turns and that replay reads. */
final class RawLog implements Closeable {
  /** Rows are gathered, to spare the SD card. */
  private static final int GATHERED_CHARS = 8 << 10;

  private final Path current;
  private final Path older;
  private final String header;
  private final String node;
  private final long bytesEach;
  private final StringBuilder rows = new StringBuilder();
  private final Trouble trouble = new Trouble("raw readings");

  RawLog(Path folder, String node, List<String> channels, long bytes) {
    this.current = folder.resolve("raw.csv");
    this.older = folder.resolve("raw-older.csv");
    this.header = "time,node," + String.join(",", channels);
    this.node = node;
    this.bytesEach = bytes / 2;
  }

  void add(long time, double[] values) {
    rows.append(Micros.toInstant(Micros.floor(time, MILLISECOND))).append(',').append(node);
    for (double value : values) {
      rows.append(',')
          .append(
              Double.isFinite(value)
                  ? BigDecimal.valueOf(value)
                      .round(MathContext.DECIMAL64)
                      .stripTrailingZeros()
                      .toPlainString()
                  : "");
    }
    if (rows.append('\n').length() >= Math.min(GATHERED_CHARS, bytesEach / 4)) {
      close();
    }
  }

  /**
   * Writes what is gathered. Readings that cannot be written are given up: the outbox comes first.
   */
  @Override
  public void close() {
    byte[] bytes = rows.toString().getBytes(UTF_8);
    rows.setLength(0);
    if (bytes.length == 0) {
      return;
    }
    try {
      if (Files.exists(current)
          && (Files.size(current) + bytes.length > bytesEach || !canBeContinued())) {
        Files.move(current, older, StandardCopyOption.REPLACE_EXISTING);
      }
      if (!Files.exists(current)) {
        Files.writeString(current, header + "\n");
      }
      Files.write(current, bytes, StandardOpenOption.APPEND);
      trouble.clear();
    } catch (IOException e) {
      trouble.report(InputException.why(e));
    }
  }

  /** Not if the channels have changed, or a power cut tore the last row. */
  private boolean canBeContinued() throws IOException {
    try (FileChannel file = FileChannel.open(current);
        BufferedReader lines = Files.newBufferedReader(current)) {
      ByteBuffer last = ByteBuffer.allocate(1);
      file.read(last, Math.max(0, file.size() - 1));
      return last.get(0) == '\n' && header.equals(lines.readLine());
    }
  }
}
