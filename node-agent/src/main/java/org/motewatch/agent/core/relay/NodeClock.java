package org.motewatch.agent.core.relay;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.time.Micros;
import org.motewatch.protocol.time.Windows;

/** What a node knows of the gateway's time, which says when the site's windows close. */
public final class NodeClock {
  private final Windows windows;
  private final long grid;
  private @Nullable Dating dating;

  /** Closing on the sampling grid keeps the times on the wire short. */
  public NodeClock(Windows windows, long period) {
    this.windows = windows;
    this.grid = windows.length() % period == 0 && period <= windows.grace() / 2 ? period : 1;
  }

  public Windows windows() {
    return windows;
  }

  public void learn(long tick, long time) {
    dating = dating == null ? new Dating(tick, time, 0) : dating.corrected(tick, time);
  }

  public Optional<Dating> dating() {
    return Optional.ofNullable(dating);
  }

  public OptionalLong timeAt(long tick) {
    return dating == null ? OptionalLong.empty() : OptionalLong.of(dating.timeAt(tick));
  }

  /** The tick at which the window after the one that closed at {@code lastClose} ends. */
  public long nextClose(long lastClose) {
    return firstClose(lastClose + windows.length() / 2);
  }

  /** The tick at which the window that holds {@code tick} ends. */
  public long firstClose(long tick) {
    if (dating == null) {
      return windows.end(windows.indexAt(tick));
    }
    long end = dating.tickAt(windows.end(windows.indexAt(dating.timeAt(tick))));
    return Micros.floor(end + grid - 1, grid);
  }
}
