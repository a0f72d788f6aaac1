package org.motewatch.profiles.station;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.motewatch.protocol.seal.Refusal;

/** Logs what a station has refused of the bytes that it heard. */
public final class RefusalLog {
  private final CountLog log = new CountLog("refused");

  public boolean isDue() {
    return log.isDue();
  }

  public void log(Map<Refusal, Long> refusals, long junkBytes) {
    List<String> counts = new ArrayList<>();
    refusals.forEach(
        (why, count) -> {
          if (why.isSuspicious()) {
            counts.add(count + " " + why.name().toLowerCase(Locale.ROOT).replace('_', ' '));
          }
        });
    if (junkBytes > 0) {
      counts.add(junkBytes + " bytes of noise");
    }
    log.log(counts);
  }
}
