package org.motewatch.site.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The rows that could not be used: all are counted, and the first thousand named. */
public final class Skips {
  private static final int NAMED = 1_000;
  private static final int LINE_BITS = 48;

  /** One skipped row. */
  public record Skip(Path file, long line, String why) {
    @Override
    public String toString() {
      return file.getFileName() + " line " + line + ": " + why;
    }
  }

  private final List<Path> files;
  private final List<String> textColumns;
  private final List<Skip> named = new ArrayList<>();
  private long count;

  Skips(List<Path> files, List<String> textColumns) {
    this.files = files;
    this.textColumns = textColumns;
  }

  /** The columns that were left out because they hold words. */
  public List<String> textColumns() {
    return textColumns;
  }

  static long source(int file, long line) {
    return (long) file << LINE_BITS | line;
  }

  static long lineOf(long source) {
    return source & ((1L << LINE_BITS) - 1);
  }

  void add(long source, String why) {
    if (count++ < NAMED) {
      named.add(new Skip(files.get((int) (source >> LINE_BITS)), lineOf(source), why));
    }
  }

  public long count() {
    return count;
  }

  public List<Skip> named() {
    return Collections.unmodifiableList(named);
  }
}
