package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Parcels that are on disk and not yet acknowledged. Urgent ones overtake the rest. */
final class SendQueue {
  private final Deque<Parcel> urgent = new ArrayDeque<>();
  private final Deque<Parcel> routine = new ArrayDeque<>();
  private long routineDue = NEVER;

  /** When any routine parcel is due, all go with it, since frames cost and bytes hardly do. */
  void add(Parcel parcel, long due) {
    if (parcel.urgent()) {
      urgent.add(parcel);
      // What it overtakes must follow, since the gateway does not wait for ever.
      routineDue = routine.isEmpty() || routineDue != NEVER ? routineDue : Long.MIN_VALUE;
    } else {
      routine.add(parcel);
      routineDue = Math.min(routineDue, due);
    }
  }

  boolean hasUrgent() {
    return !urgent.isEmpty();
  }

  long dueAt() {
    return hasUrgent() ? Long.MIN_VALUE : routineDue;
  }

  /** The parcels of the highest priority, oldest first. */
  Iterable<Parcel> peek() {
    return hasUrgent() ? urgent : routine;
  }

  int urgentCount() {
    return urgent.size();
  }

  Iterable<Parcel> urgentNewestFirst() {
    return urgent::descendingIterator;
  }

  void remove(List<Parcel> parcels) {
    for (Parcel parcel : parcels) {
      (parcel.urgent() ? urgent : routine).removeFirstOccurrence(parcel);
    }
    if (routine.isEmpty()) {
      routineDue = NEVER;
    }
  }
}
