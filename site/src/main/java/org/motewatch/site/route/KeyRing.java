package org.motewatch.site.route;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.motewatch.protocol.seal.Secret;

/** The keys of a site. Asking twice for one gives the same. */
public interface KeyRing {
  Secret linkKey(int child, int parent);

  Secret noticeKey(int station);

  /** Keys that are kept only in memory. */
  static KeyRing fresh(RandomGenerator random) {
    Map<List<Integer>, Secret> keys = new HashMap<>();
    return new KeyRing() {
      @Override
      public Secret linkKey(int child, int parent) {
        return keys.computeIfAbsent(List.of(child, parent), any -> Secret.random(random));
      }

      @Override
      public Secret noticeKey(int station) {
        return linkKey(station, station);
      }
    };
  }
}
