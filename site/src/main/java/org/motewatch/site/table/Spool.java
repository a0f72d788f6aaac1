package org.motewatch.site.table;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Rows on disk in sorted runs, merged as they are read. Memory does not grow with the input. */
final class Spool implements Closeable {
  private static final int RUN_BYTES = 8 << 20;
  private static final int READ_BYTES = 32 << 10;

  private final FileChannel file;
  private final int channels;
  private final int rowBytes;
  private final Supplier<int[]> nodeRanks;
  private final List<Long> runEnds = new ArrayList<>();
  private ByteBuffer pending;

  /**
   * Rows of one time are ordered by {@code nodeRanks}, whose order must hold as nodes are added.
   */
  Spool(Path scratch, int channels, Supplier<int[]> nodeRanks) throws IOException {
    this.file =
        FileChannel.open(
            Files.createTempFile(scratch, "rows", ".bin"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE);
    this.channels = channels;
    this.rowBytes = Row.bytes(channels);
    this.nodeRanks = nodeRanks;
    this.pending = ByteBuffer.allocate(RUN_BYTES / rowBytes * rowBytes);
  }

  void add(Row row) throws IOException {
    row.write(pending);
    if (!pending.hasRemaining()) {
      writeRun();
    }
  }

  /** No more rows will be added. */
  void seal() throws IOException {
    writeRun();
    pending = ByteBuffer.allocate(0);
  }

  /** Visits the rows by time, node and source, with each node's index replaced by its rank. */
  void forEach(Consumer<Row> visitor) throws IOException {
    int[] ranks = nodeRanks.get();
    PriorityQueue<Run> runs = new PriorityQueue<>();
    long start = 0;
    for (long end : runEnds) {
      Run run = new Run(start, end, ranks);
      if (run.advance()) {
        runs.add(run);
      }
      start = end;
    }
    while (!runs.isEmpty()) {
      Run first = runs.remove();
      Run second = runs.peek();
      boolean more;
      do {
        visitor.accept(first.row);
        more = first.advance();
      } while (more && (second == null || first.compareTo(second) < 0));
      if (more) {
        runs.add(first);
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void writeRun() throws IOException {
    int[] ranks = nodeRanks.get();
    Integer[] order = new Integer[pending.position() / rowBytes];
    long[] times = new long[order.length];
    int[] nodes = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = i;
      times[i] = pending.getLong(i * rowBytes);
      nodes[i] = ranks[pending.getInt(i * rowBytes + Long.BYTES)];
    }
    Arrays.sort(
        order,
        (a, b) -> times[a] == times[b] ? nodes[a] - nodes[b] : Long.compare(times[a], times[b]));
    ByteBuffer sorted = ByteBuffer.allocate(READ_BYTES);
    for (int index : order) {
      sorted.put(pending.array(), index * rowBytes, rowBytes);
      if (sorted.remaining() < rowBytes) {
        drain(sorted);
      }
    }
    drain(sorted);
    runEnds.add(file.position());
    pending.clear();
  }

  private void drain(ByteBuffer buffer) throws IOException {
    for (buffer.flip(); buffer.hasRemaining(); ) {
      file.write(buffer);
    }
    buffer.clear();
  }

  private final class Run implements Comparable<Run> {
    final Row row = new Row(channels);
    private final ByteBuffer buffer = ByteBuffer.allocate(READ_BYTES / rowBytes * rowBytes).flip();
    private final long end;
    private final int[] ranks;
    private long position;

    Run(long start, long end, int[] ranks) {
      this.position = start;
      this.end = end;
      this.ranks = ranks;
    }

    boolean advance() throws IOException {
      if (!buffer.hasRemaining()) {
        if (position == end) {
          return false;
        }
        buffer.clear().limit((int) Math.min(buffer.capacity(), end - position));
        while (buffer.hasRemaining()) {
          int read = file.read(buffer, position);
          if (read < 0) {
            throw new EOFException("the temporary file of rows was cut short");
          }
          position += read;
        }
        buffer.flip();
      }
      row.read(buffer);
      row.node = ranks[row.node];
      return true;
    }

    @Override
    public int compareTo(Run other) {
      if (row.time != other.row.time) {
        return Long.compare(row.time, other.row.time);
      }
      return row.node != other.row.node
          ? row.node - other.row.node
          : Long.compare(row.source, other.row.source);
    }
  }
}
