package org.motewatch.testbed.sim;

import static org.motewatch.protocol.time.Micros.SECOND;

import org.motewatch.profiles.model.RadioProfile;

/** What all the radios have spent, the gateway's too. A lost frame costs as much as any. */
public final class RadioMeter {
  private final RadioProfile radio;
  private long frames;
  private long bytes;
  private long airtime;
  private double joules;

  RadioMeter(RadioProfile radio) {
    this.radio = radio;
  }

  void count(int frameBytes, double metres, int receivers) {
    frames++;
    bytes += radio.bytesOnAir(frameBytes);
    airtime += radio.airtime(frameBytes);
    joules +=
        radio.joulesToSend(frameBytes, metres) + receivers * radio.joulesToReceive(frameBytes);
  }

  public long frames() {
    return frames;
  }

  public long bytes() {
    return bytes;
  }

  public double airtimeSeconds() {
    return (double) airtime / (double) SECOND;
  }

  public double joules() {
    return joules;
  }
}
