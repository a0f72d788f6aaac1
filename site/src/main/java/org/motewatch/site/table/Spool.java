package org.motewatch.site.table;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Rows on disk in sorted runs, merged as they are read. Memory does not grow with the input. */
final class Spool implements Closeable {
  private static final int RUN_WORDS = 1 << 20;
  private static final int BLOCK_WORDS = 1 << 12;

  /** A stretch of the file. Later ones may be wider, since channels turn up as rows are read. */
  private record Extent(long start, long end, int width) {}

  private final FileChannel file;
  private final Supplier<int[]> nodeRanks;
  private final List<Extent> extents = new ArrayList<>();
  private final ByteBuffer block =
      ByteBuffer.allocateDirect(BLOCK_WORDS * Long.BYTES).order(ByteOrder.nativeOrder());
  private long[] pending = new long[RUN_WORDS];
  private int filled;
  private int width;

  /**
   * Rows of one time are ordered by {@code nodeRanks}, whose order must hold as nodes are added.
   */
  Spool(Path scratch, Supplier<int[]> nodeRanks) throws IOException {
    this.file =
        FileChannel.open(
            Files.createTempFile(scratch, "rows", ".bin"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    this.nodeRanks = nodeRanks;
  }

  /** Keeps the row's first {@code values} values, which are no fewer than any earlier row's. */
  void add(Row row, int values) throws IOException {
    if (values > width || pending.length - filled < Row.words(width)) {
      writeRun();
      width = values;
    }
    row.write(pending, filled, width);
    filled += Row.words(width);
  }

  /** No more rows will be added. */
  void seal() throws IOException {
    writeRun();
    pending = new long[0];
  }

  /** Visits the rows by time, node and source, with each node's index replaced by its rank. */
  void forEach(int values, Consumer<Row> visitor) throws IOException {
    int[] ranks = nodeRanks.get();
    PriorityQueue<Run> runs = new PriorityQueue<>();
    for (Extent extent : extents) {
      Run run = new Run(extent, values, ranks);
      if (run.advance()) {
        runs.add(run);
      }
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

  /** Makes the rows of a new spool. */
  interface Source {
    void fill(Consumer<Row> sink) throws IOException;
  }

  /** A sealed spool of rows whose nodes are ranked already. */
  static Spool of(Path scratch, int nodes, Source source) throws IOException {
    int[] ranks = IntStream.range(0, nodes).toArray();
    Spool spool = new Spool(scratch, () -> ranks);
    try {
      source.fill(
          row -> {
            try {
              spool.add(row, row.values.length);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      spool.seal();
      return spool;
    } catch (IOException | RuntimeException e) {
      spool.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void writeRun() throws IOException {
    int[] ranks = nodeRanks.get();
    int size = Row.words(width);
    IntBinaryOperator order =
        (a, b) -> {
          int byTime = Long.compare(Row.timeAt(pending, a), Row.timeAt(pending, b));
          return byTime != 0
              ? byTime
              : ranks[Row.nodeAt(pending, a)] - ranks[Row.nodeAt(pending, b)];
        };
    int inOrder = size;
    while (inOrder < filled && order.applyAsInt(inOrder - size, inOrder) <= 0) {
      inOrder += size;
    }
    long[] words = inOrder < filled ? sorted(size, order) : pending;
    long start = file.position();
    for (int at = 0; at < filled; at += BLOCK_WORDS) {
      int length = Math.min(BLOCK_WORDS, filled - at);
      block.clear().limit(length * Long.BYTES).asLongBuffer().put(words, at, length);
      while (block.hasRemaining()) {
        file.write(block);
      }
    }
    extents.add(new Extent(start, file.position(), width));
    filled = 0;
  }

  private long[] sorted(int size, IntBinaryOperator order) {
    Integer[] starts = new Integer[filled / size];
    Arrays.setAll(starts, row -> row * size);
    Arrays.sort(starts, order::applyAsInt);
    long[] sorted = new long[filled];
    for (int row = 0; row < starts.length; row++) {
      System.arraycopy(pending, starts[row], sorted, row * size, size);
    }
    return sorted;
  }

  private final class Run implements Comparable<Run> {
    final Row row;
    private final Extent extent;
    private final int[] ranks;
    private final long[] words;
    private long position;
    private int at;
    private int length;

    Run(Extent extent, int values, int[] ranks) {
      int size = Row.words(extent.width());
      this.row = new Row(values);
      this.extent = extent;
      this.ranks = ranks;
      this.words = new long[BLOCK_WORDS / size * size];
      this.position = extent.start();
    }

    boolean advance() throws IOException {
      if (at == length) {
        if (position == extent.end()) {
          return false;
        }
        readBlock();
      }
      row.read(words, at, extent.width());
      at += Row.words(extent.width());
      row.node = ranks[row.node];
      return true;
    }

    private void readBlock() throws IOException {
      at = 0;
      length = (int) Math.min(words.length, (extent.end() - position) / Long.BYTES);
      block.clear().limit(length * Long.BYTES);
      while (block.hasRemaining()) {
        int read = file.read(block, position);
        if (read < 0) {
          throw new EOFException("the temporary file of rows was cut short");
        }
        position += read;
      }
      block.flip().asLongBuffer().get(words, 0, length);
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
