package org.motewatch.gateway.core.vote;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.core.plan.Proxy;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.state.Medians;
import org.motewatch.gateway.core.state.Peers;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Symptom;
import org.motewatch.gateway.core.state.WatchedNode;

/**
 * The slow comparison for sensors that each have a room of their own. Rooms share only the weather,
 * and part ways for hours at a time, so only what lasts for the better part of a day counts.
 */
public final class RoomComparison {
  /** How fast a residual is believed. Half a day's airing then stays under the size of a drift. */
  private static final double NOTABLES_AN_HOUR = 0.2;

  private static final int FEWEST_ROOMS = 3;
  private static final double CALM_RANK = 0.3;
  private static final double WARY_RANK = 0.5;
  private static final double WARY_PACE = 0.25;

  private final boolean used;
  private final int memory;
  private final int acquaintance;
  private final double notablesAWindow;

  public RoomComparison(SitePlan plan) {
    this.used =
        plan.reasoning().uses(Stage.PEERS)
            && plan.proxies().stream().anyMatch(Proxy::separateRooms);
    this.memory = plan.windowsIn(7 * DAY, 48, Integer.MAX_VALUE);
    this.acquaintance = plan.windowsIn(2 * DAY, 8, Integer.MAX_VALUE);
    this.notablesAWindow = NOTABLES_AN_HOUR * (double) plan.windows().length() / (double) HOUR;
  }

  /** Sets the residual of each such channel, and learns from it. */
  public void compare(List<WatchedNode> nodes, long time) {
    if (!used) {
      return;
    }
    Map<String, List<Series>> byChannel = new LinkedHashMap<>();
    for (WatchedNode node : nodes) {
      for (Series series : node.series()) {
        if (node.apart && series.profile.smooth()) {
          byChannel.computeIfAbsent(series.name(), any -> new ArrayList<>()).add(series);
        }
      }
    }
    for (List<Series> rooms : byChannel.values()) {
      List<Series> sound =
          rooms.stream()
              .filter(room -> room.isHealthy() && room.peers.roomOffset.count() > 0)
              .toList();
      double common = Medians.of(sound, room -> room.track.value - room.peers.roomOffset.mean());
      for (Series room : rooms) {
        room.peers.witnesses =
            room.isReadable()
                    && sound.size() >= FEWEST_ROOMS
                    && room.peers.roomOffset.count() >= acquaintance
                ? sound.size() - 1
                : 0;
        if (room.isReadable() && (!sound.isEmpty() || room.peers.roomOffset.count() == 0)) {
          follow(room, room.track.value - common, time);
        }
      }
    }
  }

  private void follow(Series room, double offCommon, long time) {
    Peers peers = room.peers;
    double residual = peers.roomOffset.count() == 0 ? 0 : offCommon - peers.roomOffset.mean();
    if (!room.node.isDewPoint(room)) {
      // A fridge that stays as it was has not drifted, whatever the weather does to the rooms.
      double own = room.track.value - peers.longLevel.mean();
      residual = Math.max(Math.min(0, own), Math.min(residual, Math.max(0, own)));
    }
    double most =
        hasJumpedWhileDrifting(room.node) && Math.abs(residual) < Math.abs(peers.lasting)
            ? Double.POSITIVE_INFINITY
            : notablesAWindow * room.notable();
    peers.lasting += Math.max(-most, Math.min(most, residual - peers.lasting));
    peers.residual = peers.lasting;
    double rank = Rank.ofResidual(room);
    peers.straying = rank >= 1 ? peers.straying + 1 : 0;
    peers.lastCalm = rank < CALM_RANK ? time : peers.lastCalm;
    if (room.isHealthy()) {
      double pace = rank > WARY_RANK ? WARY_PACE : 1;
      peers.longLevel.add(room.track.value, memory);
      peers.roomOffset.add(
          peers.roomOffset.mean() + pace * (offCommon - peers.roomOffset.mean()), memory);
      double usual = peers.usualResidual.mean();
      peers.usualResidual.add(usual + pace * pace * (Math.abs(peers.residual) - usual), memory);
    }
  }

  /** As when the sensor has been replaced. */
  private static boolean hasJumpedWhileDrifting(WatchedNode node) {
    return node.channels.stream()
        .anyMatch(
            channel -> channel.episode.symptom == Symptom.CREEP && !channel.track.jumps.isEmpty());
  }
}
