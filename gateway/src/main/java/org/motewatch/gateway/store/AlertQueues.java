package org.motewatch.gateway.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.store.AlertQueue.Delivery;
import org.tinylog.Logger;

/**
 * The outlets' queues, made to work while the disk cannot be written. The stored alerts come first,
 * and then those of an {@link AlarmCopy}. Any thread may call it.
 */
public final class AlertQueues {
  /** Each copy gets a block of this many ids, above those of the disk and of all earlier copies. */
  private static final long BLOCK = 1L << 40;

  private record Unstored(AlarmCopy copy, long firstId) {}

  /** By outlet, the stored alerts that it has taken and that could not be removed yet. */
  private final Map<String, Set<Delivery>> taken = new ConcurrentHashMap<>();

  private volatile @Nullable Unstored unstored;
  private long copies;

  /** From now on, and until {@link #drop}. */
  public synchronized void add(AlarmCopy copy) {
    unstored = new Unstored(copy, ++copies * BLOCK);
  }

  /** Afterwards no courier touches the copy. */
  public void drop(AlarmCopy copy) {
    synchronized (copy) {
      unstored = null;
    }
  }

  /** For the outlet's own thread, whose connection this is. */
  public AlertQueue of(String outlet, Database disk) {
    return new Queue(outlet, new Deliveries(disk).of(outlet));
  }

  private final class Queue implements AlertQueue {
    private final String outlet;
    private final AlertQueue stored;
    private final Set<Delivery> toRemove;

    Queue(String outlet, AlertQueue stored) {
      this.outlet = outlet;
      this.stored = stored;
      this.toRemove = taken.computeIfAbsent(outlet, any -> ConcurrentHashMap.newKeySet());
    }

    @Override
    public List<Delivery> next(long after, int most) {
      removeTaken();
      Unstored present = unstored;
      long from = after >= BLOCK && (present == null || after < present.firstId()) ? 0 : after;
      List<Delivery> waiting = new ArrayList<>(stored.next(from, most + toRemove.size()));
      waiting.removeAll(toRemove);
      if (present != null) {
        long first = present.firstId();
        inCopy(
            present,
            queue ->
                queue
                    .next(from - first, most)
                    .forEach(one -> waiting.add(withId(one, first + one.id()))));
      }
      return waiting.stream().limit(most).toList();
    }

    @Override
    public void done(List<Delivery> deliveries) {
      deliveries.stream().filter(one -> one.id() < BLOCK).forEach(toRemove::add);
      removeTaken();
      Unstored present = unstored;
      if (present != null) {
        long first = present.firstId();
        inCopy(
            present,
            queue ->
                queue.done(
                    deliveries.stream()
                        .filter(one -> one.id() > first)
                        .map(one -> withId(one, one.id() - first))
                        .toList()));
      }
    }

    private void removeTaken() {
      if (!toRemove.isEmpty() && unstored == null) {
        try {
          stored.done(List.copyOf(toRemove));
          toRemove.clear();
        } catch (DatabaseException e) {
          Logger.debug("{}: a restart now would send the last alerts again", outlet);
        }
      }
    }

    private void inCopy(Unstored present, Consumer<AlertQueue> work) {
      synchronized (present.copy()) {
        if (present.equals(unstored)) {
          work.accept(new Deliveries(present.copy().database()).of(outlet));
        }
      }
    }

    private static Delivery withId(Delivery delivery, long id) {
      return new Delivery(id, delivery.body(), delivery.urgent());
    }
  }
}
