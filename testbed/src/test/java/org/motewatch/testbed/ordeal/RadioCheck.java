package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.motewatch.profiles.model.RadioProfile;

/** Measures each frame, and each station's air time in every hour. */
final class RadioCheck {
  private record Burst(long time, long airtime) {}

  private final Ordeal ordeal;
  private final Map<Integer, Deque<Burst>> lastHour = new HashMap<>();
  private final Map<Integer, Long> spent = new HashMap<>();

  RadioCheck(Ordeal ordeal) {
    this.ordeal = ordeal;
  }

  /** A station does not remember what it sent before it started. */
  void restarted(int station) {
    lastHour.put(station, new ArrayDeque<>());
    spent.put(station, 0L);
  }

  void sent(int station, long now, int frameBytes) {
    RadioProfile radio = ordeal.site.radio();
    if (frameBytes > radio.maxFrameBytes()) {
      ordeal.broken(Promise.RADIO, "station %d sent %d bytes", station, frameBytes);
    }
    Deque<Burst> bursts = lastHour.get(station);
    bursts.add(new Burst(now, radio.airtime(frameBytes)));
    long sum = spent.get(station) + radio.airtime(frameBytes);
    while (bursts.element().time() + bursts.element().airtime() <= now - HOUR) {
      sum -= bursts.remove().airtime();
    }
    spent.put(station, sum);
    if (radio.dutyCycle() < 1 && (double) sum > radio.dutyCycle() * (double) HOUR) {
      ordeal.broken(
          Promise.RADIO, "station %d sent for %d ms in an hour", station, sum / MILLISECOND);
    }
  }
}
