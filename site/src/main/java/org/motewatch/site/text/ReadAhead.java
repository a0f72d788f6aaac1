package org.motewatch.site.text;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Splits the next lines on a second thread while the last ones are being used. */
final class ReadAhead implements LineSource {
  private static final int BATCH_BYTES = 1 << 18;

  /** What went wrong after its lines is thrown only once they have been used. */
  private record Batch(ArrayDeque<Line> lines, boolean last, @Nullable Exception failure) {}

  private final LineSource source;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private Batch batch;
  private CompletableFuture<Batch> next;

  /** A small file is read at once, and starts no thread. */
  ReadAhead(LineSource source) {
    this.source = source;
    this.batch = readBatch();
    this.next = after(batch);
  }

  @Override
  public @Nullable Line read() throws IOException {
    while (batch.lines().isEmpty() && !batch.last()) {
      batch = next.join();
      next = after(batch);
    }
    Line line = batch.lines().poll();
    if (line == null && batch.failure() instanceof IOException failure) {
      throw failure;
    } else if (line == null && batch.failure() instanceof RuntimeException failure) {
      throw failure;
    }
    return line;
  }

  @Override
  public void close() throws IOException {
    thread.shutdown();
    try (source) {
      next.join();
    }
  }

  private CompletableFuture<Batch> after(Batch read) {
    return read.last()
        ? CompletableFuture.completedFuture(read)
        : CompletableFuture.supplyAsync(this::readBatch, thread);
  }

  private Batch readBatch() {
    ArrayDeque<Line> lines = new ArrayDeque<>();
    try {
      for (long bytes = 0; bytes < BATCH_BYTES; ) {
        Line line = source.read();
        if (line == null) {
          return new Batch(lines, true, null);
        }
        lines.add(line);
        bytes += line.weight();
      }
      return new Batch(lines, false, null);
    } catch (IOException | RuntimeException e) {
      return new Batch(lines, true, e);
    }
  }
}
