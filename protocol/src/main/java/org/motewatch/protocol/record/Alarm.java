package org.motewatch.protocol.record;

/**
 * A limit was crossed, or the crossing is over. Only agents of version 1 of the wire send it.
 *
 * @param tick of the first reading past the limit, or of the last when {@code over}
 * @param value that first reading, or the worst when {@code over}
 */
public record Alarm(Origin origin, long tick, int channel, Limit limit, long value, boolean over)
    implements NodeRecord {
  @Override
  public boolean urgent() {
    return !over;
  }
}
