package org.motewatch.gateway.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.views.ChannelVerdicts;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Ranges;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.gateway.views.SiteState;

/** The history in the database. It can be read beside a running gateway. */
public final class StoredHistory implements History {
  /** With its channel as ?1, finds the rows that touch the time from ?2 to ?3. */
  private static final String TOUCHING =
      "channel = ?1 AND to_time BETWEEN ?2 AND ?3 + (SELECT longest FROM channels WHERE id = ?1)";

  private static final String EVER_KNOWN =
      "SELECT name FROM nodes UNION ALL SELECT DISTINCT node FROM involved";

  private final Database db;
  private final Store store;
  private final SiteState.Outline outline;
  private final Supplier<OptionalLong> clock;
  private final Supplier<String> ownProblem;

  /** The clock gives the gateway's time while it runs. */
  public StoredHistory(Database db, SiteState.Outline outline, Supplier<OptionalLong> clock) {
    this(db, outline, clock, () -> "");
  }

  /** A database that cannot be written holds no word of that, so its problem is given here. */
  public StoredHistory(
      Database db,
      SiteState.Outline outline,
      Supplier<OptionalLong> clock,
      Supplier<String> ownProblem) {
    this.ownProblem = ownProblem;
    this.db = db;
    this.store = new Store(db);
    this.outline = outline;
    this.clock = clock;
  }

  @Override
  public SiteState site() {
    boolean running = clock.get().isPresent();
    long now = now();
    return new SiteState(
        outline,
        running ? SiteState.Mode.RUNNING : SiteState.Mode.STOPPED,
        new Retention(db).first(now),
        now,
        List.of(),
        running ? troubles() : Map.of(),
        db.map("SELECT outlet, count(*) FROM deliveries GROUP BY outlet", row -> row.getLong(2)),
        db.map("SELECT reason, count FROM refusals", row -> row.getLong(2)));
  }

  private Map<String, String> troubles() {
    Map<String, String> troubles =
        db.map("SELECT subject, problem FROM troubles", row -> row.getString(2));
    String problem = ownProblem.get();
    if (!problem.isEmpty()) {
      troubles.put("database", problem);
    }
    return troubles;
  }

  @Override
  public boolean hasNode(String name) {
    return store.members(outline.plan()).stream().anyMatch(member -> member.name().equals(name))
        || db.number("SELECT EXISTS (SELECT 1 FROM (" + EVER_KNOWN + ") WHERE name = ?)", name) > 0;
  }

  @Override
  public List<NodeState> nodes() {
    StoredNodes stored = new StoredNodes(db, store, outline.plan(), now());
    return store.members(outline.plan()).stream().map(stored::of).toList();
  }

  @Override
  public List<NodeState> removedNodes() {
    Set<String> names = new TreeSet<>(db.list(EVER_KNOWN, row -> row.getString(1)));
    store.members(outline.plan()).forEach(member -> names.remove(member.name()));
    if (names.isEmpty()) {
      return List.of();
    }
    return names.stream().map(new StoredNodes(db, store, outline.plan(), now())::removed).toList();
  }

  @Override
  public List<IncidentState> incidents(IncidentQuery query) {
    return db.list(
        "SELECT "
            + IncidentRows.COLUMNS
            + " FROM incidents WHERE "
            + (query.onlyOpen() ? "stage = 'open'" : "NOT withdrawn")
            + (query.node().isEmpty()
                ? " AND ?1 = ''"
                : " AND id IN (SELECT incident FROM involved WHERE node = ?1)")
            // Or else the search for a few recent ones would go on through all the older.
            + (query.from() == Long.MIN_VALUE || query.onlyOpen() || !query.node().isEmpty()
                ? ""
                : " AND id IN (SELECT id FROM incidents WHERE end_time >= ?3 OR end_time IS NULL)")
            + " AND instr(?2, verdict) AND coalesce(end_time >= ?3, 1) AND start_time <= ?4 ORDER BY start_time DESC, id DESC LIMIT ?5 OFFSET ?6",
        IncidentRows::read,
        query.node(),
        query.verdicts().toString(),
        query.from(),
        query.to(),
        query.limit(),
        query.offset());
  }

  @Override
  public Optional<IncidentState> incident(long id) {
    return db
        .list(
            "SELECT " + IncidentRows.COLUMNS + " FROM incidents WHERE id = ?",
            IncidentRows::read,
            id)
        .stream()
        .findFirst();
  }

  @Override
  public ChannelVerdicts verdicts(String node, String channel, long from, long to) {
    Map<Long, Optional<IncidentState>> owners = new HashMap<>();
    List<ChannelVerdicts.Flag> flags = new ArrayList<>();
    db.forEach(
        "SELECT incident, from_time, to_time, spared_low, spared_high, decided FROM coverage WHERE "
            + TOUCHING,
        row ->
            new News.Coverage(
                row.getLong(1),
                new Span(
                    node,
                    channel,
                    row.getLong(2),
                    row.getLong(3),
                    Database.real(row, 4),
                    Database.real(row, 5)),
                row.getLong(6)),
        covered ->
            owners
                .computeIfAbsent(covered.incident(), this::incident)
                .filter(owner -> !owner.withdrawn())
                .ifPresent(
                    owner ->
                        flags.add(
                            new ChannelVerdicts.Flag(
                                owner.incident(), covered.span(), covered.decided()))),
        idOf(node, channel),
        from,
        to);
    return new ChannelVerdicts(flags);
  }

  @Override
  public void enclosures(
      String node, String channel, long from, long to, Consumer<News.Enclosure> visitor) {
    long id = idOf(node, channel);
    db.forEach(
        "SELECT to_time, length, low, high, slope, gap FROM bands WHERE "
            + TOUCHING
            + " AND to_time - length <= ?3",
        row -> band(row, node, channel),
        visitor,
        id,
        from,
        to);
    long now = now();
    long patience =
        db.number("SELECT coalesce((SELECT patience FROM nodes WHERE name = ?), 0)", node);
    SensorState last =
        db
            .list(
                "SELECT time, value, lost FROM readings WHERE channel = ?",
                row -> StoredNodes.sensorState(row, 1),
                id)
            .stream()
            .reduce(SensorState.NONE, SensorState::with);
    db
        .list(
            "SELECT ?, ?, from_time, to_time, low, high, slope FROM standing WHERE channel = ?",
            row -> StoredNodes.standing(row, now),
            node,
            channel,
            id)
        .stream()
        .filter(
            range ->
                range.status() != News.Status.ASSUMED
                    || StoredNodes.mayBeAssumed(range, last, patience))
        .map(range -> Ranges.shown(range, outline.plan().channels().find(channel, 0)))
        .filter(range -> range.from() <= to && range.to() >= from)
        .forEach(visitor);
  }

  private long now() {
    return Math.max(store.latestTime(), clock.get().orElse(Long.MIN_VALUE));
  }

  private long idOf(String node, String channel) {
    return db.number(
        "SELECT coalesce((SELECT id FROM channels WHERE node = ? AND name = ?), 0)", node, channel);
  }

  private static News.Enclosure band(ResultSet row, String node, String channel)
      throws SQLException {
    long to = row.getLong(1);
    return new News.Enclosure(
        node,
        channel,
        to - row.getLong(2),
        to,
        Database.real(row, 3),
        Database.real(row, 4),
        Database.real(row, 5),
        row.getBoolean(6) ? News.Status.GAP : News.Status.CONFIRMED);
  }
}
