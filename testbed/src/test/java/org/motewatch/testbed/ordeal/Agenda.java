package org.motewatch.testbed.ordeal;

import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** True time, which no station knows, and what is to happen in it. */
final class Agenda {
  private record Event(long time, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  private static final long MOST_EVENTS = 3_000_000;

  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long order;
  private long now = Site.START;

  long now() {
    return now;
  }

  void at(long time, Runnable action) {
    events.add(new Event(Math.max(now, time), order++, action));
  }

  void runUntil(long end, BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      if (events.isEmpty() || events.element().time() > end) {
        now = end;
        return;
      }
      Event event = events.remove();
      now = event.time();
      if (order > MOST_EVENTS) {
        throw new AssertionError("the stations never come to rest");
      }
      event.action().run();
    }
  }
}
