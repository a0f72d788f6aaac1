package org.motewatch.profiles.model;

/**
 * LoRa with coding rate 4/5, an explicit header and a CRC.
 *
 * @param frequencyHertz 0 until a region is chosen
 */
public record Lora(
    int spreadingFactor, int bandwidthHertz, int preamble, long frequencyHertz, int powerDbm) {
  private static final double SLOW_SYMBOL_SECONDS = 0.016384;
  private static final int CODED_SYMBOLS = 5;

  public double secondsOnAir(int bytes) {
    double symbol = (double) (1 << spreadingFactor) / bandwidthHertz;
    int bitsPerBlock = 4 * (spreadingFactor - (symbol >= SLOW_SYMBOL_SECONDS ? 2 : 0));
    double blocks = Math.max(0, Math.ceil((8.0 * bytes - 4 * spreadingFactor + 44) / bitsPerBlock));
    return symbol * (preamble + 12.25 + CODED_SYMBOLS * blocks);
  }
}
