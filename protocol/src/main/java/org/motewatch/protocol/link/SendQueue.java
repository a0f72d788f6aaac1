package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.ArrayList;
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

  /** The oldest parcels of the highest priority that fit, each behind one byte of length. */
  List<Parcel> peek(int maxBytes) {
    List<Parcel> parcels = new ArrayList<>();
    int bytes = 0;
    for (Parcel parcel : hasUrgent() ? urgent : routine) {
      bytes += 1 + parcel.size();
      if (bytes > maxBytes) {
        break;
      }
      parcels.add(parcel);
    }
    return parcels;
  }

  /** Removes what {@link #peek} gave. */
  void remove(List<Parcel> parcels) {
    for (Parcel parcel : parcels) {
      (parcel.urgent() ? urgent : routine).removeFirst();
    }
    if (routine.isEmpty()) {
      routineDue = NEVER;
    }
  }
}
