package org.motewatch.site.table;

import java.util.Arrays;

/** One row of readings. A cursor fills the same one again and again. */
public final class Row {
  /** The words before the values, when it is stored. */
  private static final int HEAD = 3;

  long time;
  int node;

  /** Where it came from: the file's index in the high bits, and the line in the rest. */
  long source;

  final double[] values;

  Row(int channels) {
    this.values = new double[channels];
    Arrays.fill(values, Double.NaN);
  }

  public long time() {
    return time;
  }

  /** An index into {@link Readings#nodes}. */
  public int node() {
    return node;
  }

  /** One for each of {@link Readings#channels}; NaN where it is missing. */
  public double[] values() {
    return values;
  }

  static int words(int channels) {
    return HEAD + channels;
  }

  static long timeAt(long[] words, int at) {
    return words[at];
  }

  static int nodeAt(long[] words, int at) {
    return (int) words[at + 1];
  }

  void write(long[] words, int at, int width) {
    words[at] = time;
    words[at + 1] = node;
    words[at + 2] = source;
    for (int c = 0; c < width; c++) {
      words[at + HEAD + c] = Double.doubleToRawLongBits(values[c]);
    }
  }

  void read(long[] words, int at, int width) {
    time = timeAt(words, at);
    node = nodeAt(words, at);
    source = words[at + 2];
    for (int c = 0; c < width; c++) {
      values[c] = Double.longBitsToDouble(words[at + HEAD + c]);
    }
  }

  /** A bit for each of the first 64 channels that has a value. */
  long filled() {
    long filled = 0;
    for (int c = 0; c < values.length; c++) {
      filled |= Double.isNaN(values[c]) ? 0 : 1L << c;
    }
    return filled;
  }

  void copyAllButValues(Row other) {
    time = other.time;
    node = other.node;
    source = other.source;
  }

  void copy(Row other) {
    copyAllButValues(other);
    System.arraycopy(other.values, 0, values, 0, values.length);
  }
}
