package org.motewatch.profiles.model;

import static org.motewatch.protocol.time.Micros.SECOND;

import org.motewatch.protocol.link.Medium;

/**
 * A radio, with the first-order energy model: each bit costs a fixed amount at both ends, and the
 * sender also pays for the square of the distance.
 *
 * @param maxFrameBytes the payload limit
 * @param headerBytes what the radio adds on the air
 * @param padded whether every packet is as long as the longest
 */
public record RadioProfile(
    String name,
    int maxFrameBytes,
    int headerBytes,
    boolean padded,
    int tagBytes,
    double bitsPerSecond,
    double dutyCycle,
    double rangeMetres,
    double sendJoulesPerBit,
    double amplifierJoulesPerBitM2,
    double receiveJoulesPerBit)
    implements Medium {

  public int bytesOnAir(int frameBytes) {
    return headerBytes + (padded ? maxFrameBytes : frameBytes);
  }

  @Override
  public long airtime(int frameBytes) {
    return (long) Math.ceil(bits(frameBytes) * SECOND / bitsPerSecond);
  }

  public double joulesToSend(int frameBytes, double metres) {
    return bits(frameBytes) * (sendJoulesPerBit + amplifierJoulesPerBitM2 * metres * metres);
  }

  public double joulesToReceive(int frameBytes) {
    return bits(frameBytes) * receiveJoulesPerBit;
  }

  private double bits(int frameBytes) {
    return 8.0 * bytesOnAir(frameBytes);
  }
}
