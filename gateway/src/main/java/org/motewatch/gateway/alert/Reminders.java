package org.motewatch.gateway.alert;

import java.util.List;
import org.motewatch.gateway.store.AlertBook;

/** Repeats the alarms that nobody has acknowledged, less and less often. */
final class Reminders {
  /** The longest pause is so many times the first. */
  private static final int MOST_STRETCH = 8;

  private final AlertBook book;
  private final Dispatch dispatch;
  private final SiteNodes nodes;
  private final long repeat;

  /** None is due before this, not even for an alarm that is still to come. */
  private long lookAt = Long.MIN_VALUE;

  Reminders(AlertBook book, Dispatch dispatch, SiteNodes nodes, long repeat) {
    this.book = book;
    this.dispatch = dispatch;
    this.nodes = nodes;
    this.repeat = repeat;
  }

  /** Each pause is as long as the alarm had stood at the last alert, so the pauses double. */
  static long dueAt(long alarmedAt, long toldAt, long repeat, long longest) {
    return toldAt + Math.max(repeat, Math.min(toldAt - alarmedAt, longest));
  }

  void remind(long now) {
    if (now < lookAt) {
      return;
    }
    List<AlertBook.Entry> all =
        book.unacknowledged().stream().filter(alarm -> nodes.isAlarm(alarm.incident())).toList();
    List<AlertBook.Entry> due = all.stream().filter(alarm -> now >= dueAt(alarm)).toList();
    if (due.isEmpty()) {
      lookAt = all.stream().mapToLong(this::dueAt).reduce(now + repeat, Math::min);
    } else {
      dispatch.remind(all.size() > Dispatch.SEPARATE_REMINDERS ? all : due, now);
    }
  }

  private long dueAt(AlertBook.Entry alarm) {
    return dueAt(alarm.alarmedAt(), alarm.toldAt(), repeat, MOST_STRETCH * repeat);
  }
}
