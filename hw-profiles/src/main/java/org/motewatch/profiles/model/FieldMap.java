package org.motewatch.profiles.model;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Where a TinyOS program's message holds its readings. docs/existing-sensors.md explains the keys.
 *
 * @param type of its Active Message
 * @param node the field with the mote's id; empty for the message's source address
 * @param interval the field with the binary milliseconds between samples; empty if there is none
 * @param missing the raw value of a reading that failed; NaN if there is none
 */
public record FieldMap(
    int type,
    List<Field> fields,
    String node,
    String interval,
    double missing,
    List<Channel> channels) {
  /** TinyOS's millisecond timers tick 1024 times a second. */
  private static final int TICKS_A_SECOND = 1024;

  /** The temperature at which a compensated sensor needs no correction. */
  private static final double REFERENCE_CELSIUS = 25;

  /**
   * One whole number, or an array of them.
   *
   * @param count 0 for as many as the rest of the message holds
   */
  public record Field(String name, int bytes, boolean signed, boolean littleEndian, int count) {
    private double read(ByteBuffer payload) {
      long value = 0;
      for (int i = 0; i < bytes; i++) {
        value |= (payload.get() & 0xFFL) << (Byte.SIZE * (littleEndian ? i : bytes - 1 - i));
      }
      int unused = Long.SIZE - Byte.SIZE * bytes;
      return (double) (signed ? (value << unused) >> unused : value);
    }
  }

  /**
   * A field as a channel. Both polynomials are in the raw value, with the constant first.
   *
   * @param perDegree added for each degree that the sample's temperature is above 25 C
   */
  public record Channel(
      String name, String field, List<Double> polynomial, List<Double> perDegree) {}

  /**
   * One message.
   *
   * @param interval between its samples; 0 where the map has none
   * @param samples oldest first, each by channel
   */
  public record Decoded(String node, long interval, List<Map<String, Double>> samples) {}

  /** Empty if the payload is not as long as the fields are, or its interval is 0. */
  public Optional<Decoded> decode(int source, byte[] payload) {
    ByteBuffer rest = ByteBuffer.wrap(payload);
    Map<String, double[]> raw = new HashMap<>();
    for (Field field : fields) {
      int count = field.count() > 0 ? field.count() : rest.remaining() / field.bytes();
      if (count == 0 || count * field.bytes() > rest.remaining()) {
        return Optional.empty();
      }
      raw.put(field.name(), DoubleStream.generate(() -> field.read(rest)).limit(count).toArray());
    }
    long between =
        Math.round(raw.getOrDefault(interval, new double[1])[0]) * SECOND / TICKS_A_SECOND;
    if (rest.hasRemaining() || (!interval.isEmpty() && between <= 0)) {
      return Optional.empty();
    }
    String id = String.valueOf((long) raw.getOrDefault(node, new double[] {source})[0]);
    return Optional.of(new Decoded(id, between, samples(raw)));
  }

  /** Arrays end together, so a single value goes with the last sample. */
  private List<Map<String, Double>> samples(Map<String, double[]> raw) {
    List<Map<String, Double>> newestFirst = new ArrayList<>();
    for (Channel channel : channels) {
      double[] values = Objects.requireNonNull(raw.get(channel.field()));
      for (int age = 0; age < values.length; age++) {
        if (age == newestFirst.size()) {
          newestFirst.add(new LinkedHashMap<>());
        }
        Map<String, Double> sample = newestFirst.get(age);
        double value = values[values.length - 1 - age];
        if (value != missing) {
          double warmth = sample.getOrDefault("temperature", REFERENCE_CELSIUS) - REFERENCE_CELSIUS;
          sample.put(
              channel.name(),
              at(channel.polynomial(), value) + warmth * at(channel.perDegree(), value));
        }
      }
    }
    Collections.reverse(newestFirst);
    return newestFirst;
  }

  private static double at(List<Double> polynomial, double x) {
    double sum = 0;
    for (int i = polynomial.size() - 1; i >= 0; i--) {
      sum = sum * x + polynomial.get(i);
    }
    return sum;
  }
}
