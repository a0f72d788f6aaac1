package org.motewatch.protocol.wire;

/**
 * The unit in which a record counts its times: m x 10^e microseconds, in one byte. Samples on a
 * grid then cost a byte or two each, and jittered ones still arrive exactly.
 */
record Grain(int mantissa, int exponent) {
  /** Over a thousand years, and far from overflow. */
  static final long MAX_TICK = 1L << 55;

  private static final int MAX_MANTISSA = 32;
  private static final long[] POWERS = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000};

  /** The greatest common divisor, to be folded over a record's times, starting from 0. */
  static long common(long a, long b) {
    return b == 0 ? a : common(b, a % b);
  }

  /** A coarse grain that divides {@code divisor}. */
  static Grain dividing(long divisor) {
    int exponent = POWERS.length - 1;
    while (divisor % POWERS[exponent] != 0) {
      exponent--;
    }
    int mantissa = MAX_MANTISSA;
    while (divisor / POWERS[exponent] % mantissa != 0) {
      mantissa--;
    }
    return new Grain(mantissa, exponent);
  }

  static Grain read(WireReader in) throws WireFormatException {
    int packed = in.u8();
    return new Grain((packed & 0x1F) + 1, packed >> 5);
  }

  void write(WireWriter out) {
    out.u8(exponent << 5 | (mantissa - 1));
  }

  /** The whole grains in a time. */
  long count(long time) {
    return time / micros();
  }

  void writeTime(WireWriter out, long time) {
    out.uint(count(time));
  }

  long readTime(WireReader in, String field, long max) throws WireFormatException {
    return time(field, in.uint(), max);
  }

  /** The time of so many grains, which must be at most {@code max}. */
  long time(String field, long grains, long max) throws WireFormatException {
    return WireReader.within(field, grains, 0, max / micros()) * micros();
  }

  private long micros() {
    return mantissa * POWERS[exponent];
  }
}
