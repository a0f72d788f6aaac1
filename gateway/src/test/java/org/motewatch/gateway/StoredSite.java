package org.motewatch.gateway;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.store.StoredHistory;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.gateway.views.Traffic;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;

/** A real database of three nodes in one zone, which a test fills with news. */
public final class StoredSite implements AutoCloseable {
  /** As a name, it would be markup, a formula, a wildcard and the end of a string. */
  public static final String AWKWARD = "=<b>\"a/+#\\温";

  public static final long WINDOW = 4 * MINUTE;

  public static final SiteState.Outline OUTLINE =
      new SiteState.Outline(
          "barn",
          new SitePlan(
              List.of(
                  new Member(1, "a", 0, 0, "hall", 0),
                  new Member(2, "b", 5, 0, "hall", 1),
                  new Member(3, AWKWARD, Double.NaN, Double.NaN, "hall", 0)),
              Scheme.STANDING,
              new Windows(WINDOW),
              2,
              HOUR,
              Profiles.builtIn().channels(),
              Reasoning.by(RuleFile.builtIn())),
          0,
          0);

  public final Path file;
  public final Database db;
  public final Store store;
  public final History history;
  public volatile long now;

  /** When the gateway started, as of the next change. */
  public long started;

  public StoredSite(Path folder) {
    file = folder.resolve("gateway.db");
    db = Database.create(file);
    store = new Store(db);
    history = historyOn(db);
  }

  public History historyOn(Database connection) {
    return new StoredHistory(connection, OUTLINE, () -> OptionalLong.of(now));
  }

  public static News.Incident incident(
      long id, Verdict verdict, Kind kind, String node, long start, long end) {
    return new News.Incident(
        id,
        start,
        new Finding(
            verdict, kind, List.of(node), List.of("temperature"), start, end, 0.9, "the reason."));
  }

  public void publish(News... news) {
    Changes changes = new Changes();
    changes.journal.add(new Store.Entry(now, Optional.empty()));
    changes.filing = new Changes.Filing(started);
    for (News one : news) {
      if (one instanceof News.Enclosure range) {
        changes.filing.ranges().add(range);
      } else if (one instanceof News.Reading reading) {
        note(changes.filing, reading.node(), reading.channel(), SensorState.of(reading));
      } else if (one instanceof News.SensorLost loss) {
        note(changes.filing, loss.node(), loss.channel(), SensorState.of(loss));
      } else {
        changes.news.add(one);
      }
    }
    store.commit(changes, now);
  }

  /** The node reports this reading, and that it is its level from now on. */
  public void stand(String node, String channel, double level) {
    standWithNoReading(node, channel, level);
    publish(
        new News.Reading(node, channel, now, level),
        new News.Enclosure(node, channel, now, now, level, level, 0, News.Status.CONFIRMED));
  }

  /** As an agent of version 0.1 reports a level. */
  public void standWithNoReading(String node, String channel, double level) {
    standOnRamp(node, channel, level, 0);
  }

  /** The slope is per second. */
  public void standOnRamp(String node, String channel, double level, double slope) {
    Changes changes = new Changes();
    changes.filing = new Changes.Filing(started);
    News.Enclosure range =
        new News.Enclosure(
            node, channel, now, NEVER, level - 0.5, level + 0.5, slope, News.Status.ASSUMED);
    Traffic traffic = Traffic.NONE.after(new News.Arrival(node, now, false));
    changes.filing.standing().put(node, List.of(range));
    changes.filing.contacts().put(node, new Changes.Contact(traffic, HOUR, List.of()));
    store.commit(changes, now);
  }

  private static void note(Changes.Filing filing, String node, String channel, SensorState news) {
    filing
        .sensors()
        .computeIfAbsent(node, any -> new Changes.Sensors(new HashMap<>(), List.of()))
        .last()
        .merge(channel, news, SensorState::with);
  }

  @Override
  public void close() {
    db.close();
  }
}
