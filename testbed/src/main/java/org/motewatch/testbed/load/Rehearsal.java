package org.motewatch.testbed.load;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.daemon.DurableCore;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.protocol.time.Windows;

/** A gateway on its real database in simulated time, which gives a site a past in seconds. */
public final class Rehearsal implements AutoCloseable {
  private final Database db;
  private final Windows windows;
  private final List<StandIn> nodes;
  private final DurableCore gateway;
  private final Herald herald;
  private long now;

  /** The nodes' clock only drives their retries. */
  private long nodesNow;

  /** Starts the site's gateway at this time. The nodes are all of the site's, in their order. */
  public Rehearsal(LoadSite site, List<StandIn> nodes, long start) {
    this.db = Database.create(site.config().database());
    this.windows = site.windows();
    this.nodes = nodes;
    this.now = start;
    this.herald = site.config().herald(db);
    this.gateway =
        new DurableCore(
            site.config(),
            new Store(db),
            start,
            (port, link, frame) -> nodes.get(link - 1).receive(frame, nodesNow),
            news -> {});
    nodes.forEach(StandIn::rejoin);
  }

  /** The nodes report as they are due, and each window that ends by then is judged. */
  public void runUntil(long time) {
    for (long window = windows.indexAt(now); windows.end(window) <= time; window++) {
      for (StandIn node : nodes) {
        if (node.isDue(window)) {
          node.report(window);
        }
      }
      now = windows.end(window);
      deliver(false);
      now = windows.deadline(window);
      gateway.advance(now);
      gateway.tidyAfter(gateway.commit(false));
      herald.tell(now);
    }
  }

  /** Takes in all that the nodes hold, and brings the history up to date. */
  public void file() {
    deliver(true);
  }

  /** As after SIGTERM. */
  public void stop() {
    gateway.takeSnapshot();
    gateway.commit(true);
  }

  /** Without a {@link #stop}, this is like a power cut. */
  @Override
  public void close() {
    db.close();
  }

  private void deliver(boolean file) {
    gateway.advance(now);
    List<StandIn> waiting = new ArrayList<>(nodes);
    do {
      nodesNow += SECOND / 10;
      waiting.removeIf(StandIn::isDone);
      waiting.forEach(node -> node.send(nodesNow).forEach(frame -> gateway.receive(0, frame)));
      gateway.tidyAfter(gateway.commit(file));
    } while (!waiting.isEmpty());
  }
}
