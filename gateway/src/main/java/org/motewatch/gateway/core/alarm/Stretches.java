package org.motewatch.gateway.core.alarm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.time.Dating;

/**
 * The recent stretches of one channel against one limit. The alarms follow from them whatever the
 * order in which they were heard of.
 */
final class Stretches {
  private final Limit limit;
  private final List<Stretch> all = new ArrayList<>(2);

  Stretches(Limit limit) {
    this.limit = limit;
  }

  int size() {
    return all.size();
  }

  /** Keeps it, unless something later is known of the same stretch. */
  void add(Stretch news) {
    for (int i = 0; i < all.size(); i++) {
      Stretch known = all.get(i);
      if (known.isSameAs(news)) {
        if (!news.at.isBefore(known.at)) {
          news.incident = known.incident;
          all.set(i, news);
        }
        return;
      }
    }
    all.add(news);
  }

  void moveUndated(long boot, Dating latest) {
    for (Stretch stretch : all) {
      if (stretch.at.boot() == boot && stretch.at.certainty() != Moment.Certainty.DATED) {
        stretch.at = stretch.at.datedBy(latest);
      }
    }
  }

  /** The last stretch of a boot that had begun by this moment of it. */
  Optional<Stretch> lastBy(Moment moment) {
    return all.stream()
        .filter(one -> one.at.boot() == moment.boot() && one.at.tick() <= moment.tick())
        .max(Comparator.comparingLong(one -> one.at.tick()));
  }

  /** Oldest first. At most one is open. */
  List<AlarmPeriod> alarms() {
    sort();
    List<AlarmPeriod> alarms = new ArrayList<>();
    AlarmPeriod open = null;
    AlarmPeriod pending = null;
    for (Stretch stretch : all) {
      LimitStatus status = stretch.status;
      boolean unsure =
          stretch.at.mayBeOld() && open != null && open.first().at.boot() != stretch.at.boot();
      if (unsure && !(status.raised() && !status.over())) {
        // It may be from before the open alarm, so it must not end that one.
        if (status.raised()) {
          alarms.add(alarms.size() - 1, ended(new AlarmPeriod(stretch)));
        }
        continue;
      }
      if (open != null && (status.continues() || unsure)) {
        open.stretches.add(stretch);
      } else {
        if (open != null) {
          ended(open).removed = stretch.removal;
        }
        pending = run(pending, stretch);
        boolean raised =
            pending != null
                && (status.raised() || stretch.lastPast() - pending.start() >= limit.duration());
        open = raised ? pending : null;
        if (open != null) {
          alarms.add(open);
        }
      }
      if (open != null && status.over()) {
        ended(open);
        open = null;
      }
      pending = open == null && status.side() == LimitStatus.Side.PAST ? pending : null;
    }
    return alarms;
  }

  /** Forgets the oldest alarm if it has ended, or else a stretch in its middle. */
  void forgetOldest(List<AlarmPeriod> alarms) {
    AlarmPeriod oldest =
        alarms.isEmpty() || !alarms.get(0).stretches.contains(all.get(0)) ? null : alarms.get(0);
    if (oldest == null) {
      all.remove(0);
    } else if (!oldest.open) {
      all.removeAll(oldest.stretches);
    } else {
      oldest.stretches.stream()
          .skip(1)
          .filter(
              one ->
                  !one.wasPast()
                      || one.worst() != oldest.worst()
                      || one.worst() == oldest.first().worst())
          .findFirst()
          .ifPresentOrElse(all::remove, () -> all.remove(1));
    }
  }

  void transfer(StateIo io) {
    io.each(all, () -> Stretch.removal(limit, Moment.NONE), one -> one.transfer(io));
  }

  /** The readings past the limit up to this stretch. A restart does not begin the wait anew. */
  private @Nullable AlarmPeriod run(@Nullable AlarmPeriod before, Stretch stretch) {
    if (!stretch.wasPast()) {
      return null;
    } else if (before != null
        && stretch.status.unbroken()
        && stretch.since() - before.lastPast() < limit.duration()) {
      before.stretches.add(stretch);
      return before;
    }
    return new AlarmPeriod(stretch);
  }

  private static AlarmPeriod ended(AlarmPeriod alarm) {
    alarm.open = false;
    return alarm;
  }

  /**
   * Boots go by their last word, so the one that still runs comes last however it was dated. A word
   * that may be old takes none of its boot's others along.
   */
  private void sort() {
    Map<List<Object>, Long> lastWords = new HashMap<>();
    all.forEach(one -> lastWords.merge(speaker(one.at), one.at.order(), Math::max));
    all.sort(
        Comparator.<Stretch>comparingLong(one -> lastWords.getOrDefault(speaker(one.at), 0L))
            .thenComparingLong(one -> one.at.boot())
            .thenComparingLong(one -> one.at.tick()));
  }

  private static List<Object> speaker(Moment at) {
    return at.isOfGateway() ? List.of(at.tick()) : List.of(at.boot(), at.mayBeOld());
  }
}
