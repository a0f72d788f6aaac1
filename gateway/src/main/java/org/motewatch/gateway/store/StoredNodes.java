package org.motewatch.gateway.store;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.views.Bounds;
import org.motewatch.gateway.views.ChannelState;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.NodeState.Presence;
import org.motewatch.gateway.views.Ranges;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.gateway.views.Traffic;
import org.motewatch.profiles.model.ChannelProfile;

/** The nodes in the database at one moment. It decides what still stands for the present. */
final class StoredNodes {
  private static final Changes.Contact UNHEARD = new Changes.Contact(Traffic.NONE, 0, List.of());

  /** With the range that its node has not confirmed yet, if there is one. */
  private record Channel(String name, SensorState last, Optional<News.Enclosure> assumed) {}

  private final SitePlan plan;
  private final long now;
  private final long started;
  private final Map<String, Changes.Contact> contacts;
  private final Map<String, NodeState.Counts> counts;
  private final Map<String, List<Channel>> channels = new HashMap<>();

  StoredNodes(Database db, Store store, SitePlan plan, long now) {
    this.plan = plan;
    this.now = now;
    this.started = Fact.STARTED.in(db);
    this.contacts = store.contacts();
    this.counts =
        db.map(
            "SELECT * FROM health",
            row ->
                new NodeState.Counts(
                    row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5)));
    db.forEach(
        """
        SELECT node, name, from_time, to_time, low, high, slope, time, value, lost FROM channels
        LEFT JOIN standing ON standing.channel = id AND to_time IS NULL
        LEFT JOIN readings ON readings.channel = id GROUP BY id ORDER BY id
        """,
        row -> Map.entry(row.getString(1), channel(row)),
        one ->
            channels.computeIfAbsent(one.getKey(), any -> new ArrayList<>()).add(one.getValue()));
  }

  NodeState of(Member member) {
    Changes.Contact contact = contactOf(member.name());
    long heard = contact.traffic().heard();
    boolean isDevice = plan.isDevice(member.id());
    boolean isOverdue = heard != NEVER && now - heard > contact.patience();
    List<ChannelState> states =
        channelsOf(member.name()).stream()
            .map(one -> isOverdue ? past(one) : present(one, contact.patience(), isDevice))
            .toList();
    // A device's records are its proxy's, and do not show that the device itself is alive.
    long signOfLife = isDevice ? NodeState.lastHeard(contact.traffic(), states) : heard;
    Presence presence;
    if (heard == NEVER) {
      presence = Presence.NEVER_HEARD;
    } else if (isOverdue) {
      presence = Presence.OVERDUE;
    } else {
      presence = signOfLife >= started ? Presence.HEARD : Presence.AWAITED;
    }
    return state(member, presence, states);
  }

  NodeState removed(String name) {
    return state(
        new Member(0, name, Double.NaN, Double.NaN, "", 0),
        Presence.REMOVED,
        channelsOf(name).stream().map(this::past).toList());
  }

  /**
   * Reads a row of {@code standing} that has the node's and the channel's name in front. A range
   * with no end is assumed until now.
   */
  static News.Enclosure standing(ResultSet row, long now) throws SQLException {
    long from = row.getLong(3);
    long to = Database.time(row, 4);
    double low = Database.real(row, 5);
    News.Status known = to == NEVER ? News.Status.ASSUMED : News.Status.CONFIRMED;
    return new News.Enclosure(
        row.getString(1),
        row.getString(2),
        from,
        to == NEVER ? Math.max(from, now) : to,
        low,
        Database.real(row, 6),
        Database.real(row, 7),
        Double.isNaN(low) ? News.Status.GAP : known);
  }

  /** Reads the columns of {@code readings}, from this one on. */
  static SensorState sensorState(ResultSet row, int column) throws SQLException {
    return new SensorState(
        Database.time(row, column), Database.real(row, column + 1), Database.time(row, column + 2));
  }

  /** Nothing bears out an assumed range once its node is overdue or its sensor lost. */
  static boolean mayBeAssumed(News.Enclosure range, SensorState last, long patience) {
    return range.to() - range.from() <= patience && !last.isLost();
  }

  private Channel channel(ResultSet row) throws SQLException {
    return new Channel(
        row.getString(2),
        sensorState(row, 8),
        Database.time(row, 3) == NEVER ? Optional.empty() : Optional.of(standing(row, now)));
  }

  /** A device may pause for longer than a heartbeat, while its proxy lets its range stand. */
  private ChannelState present(Channel channel, long patience, boolean isDevice) {
    ChannelProfile profile = profileOf(channel);
    SensorState last = channel.last();
    Optional<News.Enclosure> standing =
        channel
            .assumed()
            .filter(one -> mayBeAssumed(one, last, patience) && !isDenied(one, last, profile));
    Bounds range =
        standing
            .filter(one -> Ranges.shown(one, profile).to() == one.to())
            .map(one -> Bounds.of(one, one.to(), profile))
            .orElse(Bounds.UNKNOWN);
    boolean isCurrent =
        last.exists()
            && !last.isLost()
            && (now - last.time() <= patience
                || (isDevice
                    && standing.filter(one -> one.status() == News.Status.ASSUMED).isPresent()));
    return new ChannelState(profile, last, isCurrent, range);
  }

  /** An alarm brings its reading ahead of the report that replaces the range. */
  private static boolean isDenied(News.Enclosure range, SensorState last, ChannelProfile profile) {
    if (!last.exists() || last.time() < range.from()) {
      return false;
    }
    Bounds then = Bounds.of(range, last.time(), profile);
    return !profile.circular() && (last.value() < then.low() || last.value() > then.high());
  }

  private ChannelState past(Channel channel) {
    return ChannelState.past(profileOf(channel), channel.last());
  }

  private NodeState state(Member member, Presence presence, List<ChannelState> states) {
    Changes.Contact contact = contactOf(member.name());
    return new NodeState(
        member,
        presence,
        contact.traffic(),
        contact.neighbours(),
        Optional.ofNullable(counts.get(member.name())),
        states);
  }

  private ChannelProfile profileOf(Channel channel) {
    return plan.channels().find(channel.name(), ChannelState.MOST_DECIMALS);
  }

  private Changes.Contact contactOf(String node) {
    return contacts.getOrDefault(node, UNHEARD);
  }

  private List<Channel> channelsOf(String node) {
    return channels.getOrDefault(node, List.of());
  }
}
