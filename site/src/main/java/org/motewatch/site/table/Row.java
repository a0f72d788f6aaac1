package org.motewatch.site.table;

import java.nio.ByteBuffer;

/** One row of readings. A cursor fills the same one again and again. */
public final class Row {
  long time;
  int node;

  /** Where it came from: the file's index in the high bits, and the line in the rest. */
  long source;

  final double[] values;

  Row(int channels) {
    this.values = new double[channels];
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

  static int bytes(int channels) {
    return 2 * Long.BYTES + Integer.BYTES + channels * Double.BYTES;
  }

  void write(ByteBuffer buffer) {
    buffer.putLong(time).putInt(node).putLong(source);
    for (double value : values) {
      buffer.putDouble(value);
    }
  }

  void read(ByteBuffer buffer) {
    time = buffer.getLong();
    node = buffer.getInt();
    source = buffer.getLong();
    for (int c = 0; c < values.length; c++) {
      values[c] = buffer.getDouble();
    }
  }

  void copy(Row other) {
    time = other.time;
    node = other.node;
    source = other.source;
    System.arraycopy(other.values, 0, values, 0, values.length);
  }
}
