package org.motewatch.gateway.core.receive;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.News;
import org.motewatch.protocol.record.Origin;

/** One node's boots, in the order in which they were first heard of. */
final class Boots {
  /** More are kept while their records may still come, so that a repeat is known for one. */
  private static final int USUALLY_KEPT = 8;

  private static final int MOST_KEPT = 256;

  final List<Boot> all = new ArrayList<>(1);

  Boot of(Origin origin, Consumer<News> news) {
    for (int i = all.size() - 1; i >= 0; i--) {
      if (all.get(i).number == origin.boot()) {
        return all.get(i);
      }
    }
    if (all.size() == MOST_KEPT) {
      all.remove(all.get(0).isLive() ? 1 : 0).close();
    }
    Boot boot = new Boot(origin.node(), origin.boot(), news);
    all.add(boot);
    return boot;
  }

  /** A boot ends where the next begins, whichever of the two became readable first. */
  void place(Boot readable, long now) {
    for (Boot other : all) {
      if (other.isReadable() && !other.equals(readable)) {
        boolean earlier = other.clock.bootTime() <= readable.clock.bootTime();
        (earlier ? other : readable).endBy((earlier ? readable : other).clock.bootTime(), now);
      }
    }
  }

  /** Closes the ended boots of which there has been no news since before {@code time}. */
  void closeBefore(long time) {
    for (int i = 0; i < all.size(); i++) {
      Boot boot = all.get(i);
      if (!boot.isLive() && boot.lastNews < time) {
        boot.close();
        // One that cannot be read may be the present boot, and is waited for.
        if (all.size() - i > USUALLY_KEPT) {
          all.remove(i--);
        }
      }
    }
  }
}
