package org.motewatch.profiles.model;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.SECOND;

import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.link.Medium;

/**
 * A radio. Both ends draw their power for the air time, and in the free-space model the sender also
 * pays for the square of the distance.
 *
 * @param apiMode of an XBee: 1, or 2 with escapes
 * @param maxFrameBytes the payload limit
 * @param headerBytes what the radio adds on the air
 * @param padded whether every packet is as long as the longest
 * @param lora null for a radio with a plain bit rate
 * @param needsRegion whether it may not send until a region is chosen
 */
public record RadioProfile(
    String name,
    BridgeKind bridge,
    int baud,
    int apiMode,
    int maxFrameBytes,
    int headerBytes,
    boolean padded,
    int tagBytes,
    double bitsPerSecond,
    @Nullable Lora lora,
    boolean needsRegion,
    double dutyCycle,
    double rangeMetres,
    double sendWatts,
    double amplifierJoulesPerBitM2,
    double receiveWatts)
    implements Medium {

  /** For a write to an SD card at the far end. */
  private static final long REAL_TURNAROUND = 300 * MILLISECOND;

  /** A byte on a serial line takes ten bits, and a frame and its answer each cross two lines. */
  private static final int SERIAL_BITS_PER_BYTE = 40;

  public int bytesOnAir(int frameBytes) {
    int bytes = padded ? maxFrameBytes : frameBytes;
    return headerBytes + (bridge == BridgeKind.RYLR ? (4 * bytes + 2) / 3 : bytes);
  }

  /** A connection has no air to wait for, and takes any number of frames at one instant. */
  @Override
  public long airtime(int frameBytes) {
    return bridge == BridgeKind.TCP
        ? 0
        : (long) Math.ceil(seconds(frameBytes) * (double) SECOND - 1e-6);
  }

  @Override
  public long turnaround() {
    if (bridge == BridgeKind.NONE) {
      return Medium.super.turnaround();
    }
    return REAL_TURNAROUND
        + (bridge == BridgeKind.TCP ? 0 : SECOND * SERIAL_BITS_PER_BYTE * maxFrameBytes / baud);
  }

  public double joulesToSend(int frameBytes, double metres) {
    return sendWatts * seconds(frameBytes)
        + 8.0 * bytesOnAir(frameBytes) * amplifierJoulesPerBitM2 * metres * metres;
  }

  public double joulesToReceive(int frameBytes) {
    return receiveWatts * seconds(frameBytes);
  }

  private double seconds(int frameBytes) {
    return lora == null
        ? 8.0 * bytesOnAir(frameBytes) / bitsPerSecond
        : lora.secondsOnAir(bytesOnAir(frameBytes));
  }
}
