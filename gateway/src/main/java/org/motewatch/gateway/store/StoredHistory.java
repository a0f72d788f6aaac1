package org.motewatch.gateway.store;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.views.ChannelState;
import org.motewatch.gateway.views.ChannelVerdicts;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.gateway.views.Traffic;

/** The history in the database. It can be read beside a running gateway. */
public final class StoredHistory implements History {
  /** With its channel as ?1, finds the rows that touch the time from ?2 to ?3. */
  private static final String TOUCHING =
      "channel = ?1 AND to_time BETWEEN ?2 AND ?3 + (SELECT longest FROM channels WHERE id = ?1)";

  private final Database db;
  private final Store store;
  private final SiteState.Outline outline;
  private final Supplier<OptionalLong> clock;

  /** The clock gives the gateway's time while it runs. */
  public StoredHistory(Database db, SiteState.Outline outline, Supplier<OptionalLong> clock) {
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
        db.number("SELECT coalesce((SELECT time FROM journal ORDER BY id LIMIT 1), ?)", now),
        now,
        List.of(),
        running
            ? db.map("SELECT subject, problem FROM troubles", row -> row.getString(2))
            : Map.of(),
        db.map("SELECT outlet, count(*) FROM deliveries GROUP BY outlet", row -> row.getLong(2)),
        db.map("SELECT reason, count FROM refusals", row -> row.getLong(2)));
  }

  @Override
  public boolean hasNode(String name) {
    return store.members(outline.plan()).stream().anyMatch(member -> member.name().equals(name));
  }

  @Override
  public List<NodeState> nodes() {
    long now = now();
    Map<String, Changes.Contact> contacts = store.contacts();
    Map<String, NodeState.Counts> counts =
        db.map(
            "SELECT * FROM health",
            row ->
                new NodeState.Counts(
                    row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5)));
    Map<String, List<ChannelState>> channels = new HashMap<>();
    db.forEach(
        """
        SELECT node, name, from_time, to_time, low, high, slope, id
        FROM channels LEFT JOIN standing ON channel = id AND to_time IS NULL GROUP BY id ORDER BY id
        """,
        row -> Map.entry(row.getString(1), channel(row, contacts, now)),
        one ->
            channels.computeIfAbsent(one.getKey(), any -> new ArrayList<>()).add(one.getValue()));
    List<NodeState> nodes = new ArrayList<>();
    for (Member member : store.members(outline.plan())) {
      Optional<Changes.Contact> contact = Optional.ofNullable(contacts.get(member.name()));
      nodes.add(
          new NodeState(
              member,
              contact.map(Changes.Contact::traffic).orElse(Traffic.NONE),
              contact.map(Changes.Contact::neighbours).orElse(List.of()),
              Optional.ofNullable(counts.get(member.name())),
              channels.getOrDefault(member.name(), List.of())));
    }
    return nodes;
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
    db
        .list(
            "SELECT ?, ?, from_time, to_time, low, high, slope FROM standing WHERE channel = ?",
            row -> standing(row, now, patience),
            node,
            channel,
            id)
        .stream()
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

  private ChannelState channel(ResultSet row, Map<String, Changes.Contact> contacts, long now)
      throws SQLException {
    String node = row.getString(1);
    String name = row.getString(2);
    Changes.Contact contact = contacts.get(node);
    long patience = contact == null ? 0 : contact.patience();
    Optional<News.Enclosure> latest =
        Database.time(row, 3) != NEVER
            ? Optional.of(standing(row, now, patience))
            : db
                .list(
                    "SELECT to_time, length, low, high, slope, gap FROM bands WHERE channel = ? ORDER BY to_time DESC LIMIT 1",
                    last -> band(last, node, name),
                    row.getLong(8))
                .stream()
                .findFirst();
    return ChannelState.of(outline.plan(), name, latest.orElse(null), now, patience);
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

  /** A range is assumed only for as long as its node may stay quiet. */
  private static News.Enclosure standing(ResultSet row, long now, long patience)
      throws SQLException {
    long from = row.getLong(3);
    long to = Database.time(row, 4);
    double low = Database.real(row, 5);
    News.Status known = to == NEVER ? News.Status.ASSUMED : News.Status.CONFIRMED;
    return new News.Enclosure(
        row.getString(1),
        row.getString(2),
        from,
        to == NEVER ? Math.max(from, Math.min(now, from + patience)) : to,
        low,
        Database.real(row, 6),
        Database.real(row, 7),
        Double.isNaN(low) ? News.Status.GAP : known);
  }
}
