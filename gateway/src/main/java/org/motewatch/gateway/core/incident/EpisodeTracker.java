package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.state.Episode;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Symptom;
import org.motewatch.gateway.core.state.Track;
import org.motewatch.protocol.time.Windows;

/** Says which symptom a channel shows, and has its episode begun or followed. */
public final class EpisodeTracker {
  private final Windows windows;
  private final Episodes episodes;
  private final Departures departures;
  private final Creeps creeps;

  public EpisodeTracker(SitePlan plan, Episodes episodes) {
    this.windows = plan.windows();
    this.episodes = episodes;
    this.departures = new Departures(plan, episodes);
    this.creeps = new Creeps(plan, episodes);
  }

  public void follow(Series series, long window) {
    Episode episode = series.episode;
    if (episode.isOpen()) {
      episode.age++;
    }
    followCondition(series);
    if (episode.symptom == Symptom.REPETITION) {
      episode.size += series.motion.groupShift;
    } else if (episode.symptom == Symptom.DEPARTURE && series.isReadable()) {
      departures.follow(series, window);
    } else if (episode.symptom == Symptom.CREEP && series.isReadable()) {
      creeps.follow(series, window);
    }
    boolean free =
        !episode.isOpen() || (episode.symptom == Symptom.REPETITION && episode.caseKey.isEmpty());
    if (free && series.isReadable() && series.profile.smooth() && series.node.reported) {
      look(series, window);
    }
  }

  /** The node says when these begin and end. */
  private void followCondition(Series series) {
    Episode episode = series.episode;
    Track track = series.track;
    Symptom reported = Symptom.of(track.condition);
    if (reported != Symptom.NONE && reported != episode.symptom && takesOver(series)) {
      if (!episode.is(Verdict.FAULT)) {
        if (!episode.caseKey.isEmpty() && track.conditionSince - episode.onset < windows.length()) {
          episodes.retract(series);
        }
        episodes.end(series, track.conditionSince - 1);
      }
      episode.interrupt(reported, track.conditionSince);
    } else if (isOver(episode.symptom, reported)) {
      episodes.end(series, track.coveredTo);
    }
    if (episode.symptom.isCondition() && track.conditionUntil != NEVER) {
      episode.endCondition(track.conditionUntil);
    }
  }

  /** A node reports one condition at a time, and any other only of readings that are possible. */
  private static boolean isOver(Symptom symptom, Symptom reported) {
    return symptom == Symptom.OUT_OF_RANGE
        ? reported != symptom
        : symptom.isCondition() && reported == Symptom.NONE;
  }

  /** Mere repeating, or noise that the weather explains, does not end what else a channel shows. */
  private static boolean takesOver(Series series) {
    return switch (series.track.condition) {
      case REPEATING -> !series.episode.isOpen();
      case NOISY -> !series.episode.isOpen() || Rank.ofNoise(series) >= 1;
      default -> true;
    };
  }

  private void look(Series series, long window) {
    Track.Jump jump = series.track.firstLargeJump();
    boolean leapt = jump != null && Rank.ofLeap(series, jump.size()) >= 1;
    if (jump != null && leapt && Creeps.isRecovery(series, jump.size())) {
      creeps.recover(series, jump);
    } else if (jump != null && leapt) {
      Departures.begin(series, jump);
    } else if (series.motion.candidate && Rank.ofDeparture(series, windows.start(window)) >= 1) {
      departures.begin(series, window);
    } else {
      Creeps.beginIfStraying(series);
    }
  }
}
