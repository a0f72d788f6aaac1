package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.motewatch.gateway.core.news.News;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.time.Dating;

/**
 * Each reading of one boot must be enclosed and confirmed. Only one that no stored record accounts
 * for may lie in a gap instead, and then no confirmed range may say otherwise.
 */
final class EnclosureCheck {
  private final Ordeal ordeal;
  private final Life life;
  private final Losses losses;
  private final long slack;

  /** How the stored clock marks date this boot. Whether they do it well is the time's check. */
  private final NavigableMap<Long, Dating> datings = new TreeMap<>();

  /**
   * Each mark that came before all earlier ones. It dated the boot's start meanwhile, with no
   * drift.
   */
  private final List<Dating> stopgaps = new ArrayList<>();

  private final boolean readable;
  private final boolean followsReadable;
  private final boolean precedesReadable;

  EnclosureCheck(Ordeal ordeal, Life life) {
    this.ordeal = ordeal;
    this.life = life;
    this.losses = new Losses(life, ordeal.site.channels().size(), ordeal.custody);
    this.slack = TimeCheck.allowance(ordeal, ordeal.site.nodes(), ordeal.site.duration());
    long firstArrival = NEVER;
    for (Life.Made made : life.made) {
      if (made.record() instanceof ClockMark mark && ordeal.custody.isStored(made)) {
        Dating alone = new Dating(mark.tick(), mark.time(), 0);
        if (!datings.isEmpty() && ordeal.custody.arrivalOf(made) < firstArrival) {
          stopgaps.add(alone);
        }
        firstArrival = Math.min(firstArrival, ordeal.custody.arrivalOf(made));
        datings.put(
            mark.tick(),
            datings.isEmpty()
                ? alone
                : datings.lastEntry().getValue().corrected(mark.tick(), mark.time()));
      }
    }
    int place = ordeal.lives.indexOf(life);
    this.readable = isReadable(life);
    this.followsReadable = ordeal.lives.subList(0, place).stream().anyMatch(this::isReadable);
    this.precedesReadable =
        ordeal.lives.subList(place + 1, ordeal.lives.size()).stream().anyMatch(this::isReadable);
  }

  void check() {
    for (int channel = 0; channel < ordeal.site.channels().size(); channel++) {
      String name = ordeal.site.channels().get(channel).profile().name();
      List<News.Enclosure> ranges =
          ordeal.gateway.news.stream()
              .filter(News.Enclosure.class::isInstance)
              .map(News.Enclosure.class::cast)
              .filter(
                  range ->
                      range.channel().equals(name) && range.node().equals(Site.nameOf(life.node)))
              .toList();
      for (Life.Sample sample : life.samples) {
        if (!Double.isNaN(sample.values()[channel]) && !isAccountedFor(sample, channel, ranges)) {
          ordeal.broken(
              Promise.ENCLOSURE,
              "node %d read %s %s at %.3f s",
              life.node,
              name,
              sample.values()[channel],
              Ordeal.seconds(sample.time()));
          return;
        }
      }
    }
  }

  private boolean isAccountedFor(Life.Sample sample, int channel, List<News.Enclosure> ranges) {
    if (readable && isEnclosed(sample, channel, ranges)) {
      return true;
    } else if (readable && !losses.isLost(channel, sample.tick())) {
      return false;
    } else if (ordeal.gateway.hasFallenBehind() || isFollowedByAnOlderClock()) {
      // Some time passed twice, so there may be none left to call a gap.
      return true;
    }
    // A boot's end is only known once a later one can be read.
    boolean isKnownLost =
        readable
            ? precedesReadable || !losses.isInTail(sample.tick())
            : followsReadable && precedesReadable;
    boolean isMisstated =
        ordeal.gateway.offsets.size() == 1
            && covers(ranges, News.Status.CONFIRMED, sample.time(), -slack);
    return !isMisstated
        && (!isKnownLost
            || ordeal.gateway.offsets.values().stream()
                .anyMatch(
                    offset -> covers(ranges, News.Status.GAP, sample.time() + offset, slack)));
  }

  /** The report that holds it is dated by the mark before it, or by a later one. */
  private boolean isEnclosed(Life.Sample sample, int channel, List<News.Enclosure> ranges) {
    Long markBefore = datings.lowerKey(sample.tick());
    return markBefore == null
        ? isEnclosedBy(datings.values(), sample, channel, ranges)
            || isEnclosedBy(stopgaps, sample, channel, ranges)
        : isEnclosedBy(datings.tailMap(markBefore).values(), sample, channel, ranges);
  }

  private boolean isEnclosedBy(
      Collection<Dating> candidates, Life.Sample sample, int channel, List<News.Enclosure> ranges) {
    double value = sample.values()[channel];
    for (Dating dating : candidates) {
      long time = dating.timeAt(sample.tick());
      for (News.Enclosure range : ranges) {
        if (range.from() <= time && time <= range.to() && range.status() == News.Status.CONFIRMED) {
          double level = value - range.slope() * (double) (time - range.from()) / (double) SECOND;
          double rounding = range.from() == range.to() ? ordeal.site.rounding(channel) : 0;
          if (level >= range.low() - rounding && level <= range.high() + rounding) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** A relay that has not heard that the clock was set tells a later boot the old time. */
  private boolean isFollowedByAnOlderClock() {
    int next = ordeal.lives.indexOf(life) + 1;
    long known = offsetsToldIn(ordeal.lives.subList(0, next)).max().orElse(Long.MIN_VALUE);
    return offsetsToldIn(ordeal.lives.subList(next, ordeal.lives.size()))
        .anyMatch(offset -> offset < known);
  }

  private LongStream offsetsToldIn(List<Life> lives) {
    return lives.stream()
        .filter(other -> other.node == life.node)
        .flatMap(other -> other.told.values().stream())
        .mapToLong(Shell.Told::offset);
  }

  private static boolean covers(
      List<News.Enclosure> ranges, News.Status status, long time, long margin) {
    return ranges.stream()
        .anyMatch(
            range ->
                range.status() == status
                    && range.from() - margin <= time
                    && time <= range.to() + margin);
  }

  private boolean isReadable(Life other) {
    return other.node == life.node && other.isReadable(ordeal);
  }
}
