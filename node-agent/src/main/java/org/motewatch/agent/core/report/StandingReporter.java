package org.motewatch.agent.core.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.motewatch.agent.core.cluster.StandingRange;
import org.motewatch.agent.core.regress.ChannelMarker;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.time.Windows;

/** The default scheme: a window is sent only if it holds news. */
public final class StandingReporter implements Reporter {
  /** A channel with no reading for this many windows, or twice as many periods, has stopped. */
  private static final int IDLE_WINDOWS = 4;

  private final ArrayList<ChannelMarker> markers = new ArrayList<>();
  private final ArrayList<StandingRange> ranges = new ArrayList<>();
  private final List<Item> items = new ArrayList<>();
  private final LastReadings latest;
  private final long idle;
  private final Outbox outbox;

  private long closed;
  private long settled;
  private long settledBefore;

  public StandingReporter(
      List<ChannelSetup> channels, long period, Windows windows, int theta, Outbox outbox) {
    List<Screen> screens = new ArrayList<>();
    for (ChannelSetup channel : channels) {
      Screen screen = new Screen(channel.profile());
      screens.add(screen);
      markers.add(new ChannelMarker(markers.size(), screen, period));
      ranges.add(new StandingRange(ranges.size(), screen, period, theta));
    }
    this.latest = new LastReadings(screens);
    this.idle = IDLE_WINDOWS * Math.max(windows.length(), 2 * period);
    this.outbox = outbox;
  }

  @Override
  public void sample(long tick, double[] values) {
    sample(tick, values, 0);
  }

  @Override
  public void sample(long tick, double[] values, long repeats) {
    latest.sample(tick, values, repeats);
    for (int c = 0; c < markers.size(); c++) {
      markers.get(c).sample(tick, values[c]);
    }
  }

  @Override
  public void close(long tick, boolean last) {
    // What still waits for a report would be part of a gap too.
    settledBefore = anyRange(StandingRange::isLeft) ? settledBefore : settled;
    settled = tick;
    closed = tick;
    latest.close();
    for (int c = 0; c < markers.size(); c++) {
      ChannelMarker marker = markers.get(c);
      boolean stopped = last || tick - marker.lastTick() > idle;
      ranges.get(c).enclose(marker.drain(stopped, items), marker.isBroken(), items);
      if (stopped) {
        ranges.get(c).end(items);
      }
      settled = Math.min(settled, marker.oldestWaiting());
    }
  }

  @Override
  public boolean send(long tick, Occasion occasion) {
    boolean news = !items.isEmpty() || outbox.owesGap() || anyRange(StandingRange::cannotWait);
    if (!news && occasion == Occasion.NEWS_ONLY) {
      return false;
    }
    if (outbox.makeRoom(settledBefore, closed)) {
      ranges.forEach(range -> range.renew(settledBefore, settled, items));
      latest.dropRepeats(items, settled);
      outbox.add(origin -> new Report(origin, closed, settled, items, latest.atClose()));
    } else {
      latest.dropRepeats(items, settled);
      ranges.forEach(StandingRange::forget);
      markers.forEach(ChannelMarker::forgetWhatWasSaid);
    }
    items.clear();
    return true;
  }

  @Override
  public boolean canFinish() {
    return !outbox.owesGap() && !outbox.isFull();
  }

  private boolean anyRange(Predicate<StandingRange> test) {
    for (StandingRange range : ranges) {
      if (test.test(range)) {
        return true;
      }
    }
    return false;
  }
}
