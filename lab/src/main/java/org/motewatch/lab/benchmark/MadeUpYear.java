package org.motewatch.lab.benchmark;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.List;
import org.motewatch.gateway.store.Database;
import org.motewatch.testbed.load.LoadSite;
import org.motewatch.testbed.load.Rehearsal;
import org.motewatch.testbed.load.StandIn;

/** A site with a year of ranges and incidents, written straight into its tables. */
final class MadeUpYear {
  /** As often as the nodes of the Intel lab's trial send a range, and have an incident. */
  private static final long RANGE = DAY / 26;

  private static final long BETWEEN_INCIDENTS = 2 * DAY;

  /** The gateway's own incidents have the lower ids. */
  static final long FIRST_INCIDENT = 1_000_000;

  private static final long YEAR = 365 * DAY;

  /** It ends just short of a snapshot, so a restart has the longest journal to repeat. */
  private static final long JUDGED = 47 * HOUR + 30 * MINUTE;

  private static final String COUNTING =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) ";

  private MadeUpYear() {}

  /** Its last two days are really judged, and end now as with a power cut. Returns its nodes. */
  static List<StandIn> write(LoadSite site) {
    long now = Live.now();
    long start = now - JUDGED;
    List<StandIn> nodes = site.standIns(start);
    try (Rehearsal past = new Rehearsal(site, nodes, start)) {
      past.runUntil(now - site.windows().grace());
      past.file();
    }
    try (Database db = Database.open(site.config().database())) {
      db.write(() -> fill(db, nodes.size(), start - YEAR));
    }
    return nodes;
  }

  private static void fill(Database db, int nodes, long first) {
    db.update("INSERT OR REPLACE INTO facts VALUES ('first', ?)", first);
    db.update(
        COUNTING
            + ", level(i, v) AS MATERIALIZED (SELECT i, 20 + 3 * sin(i / 4.138) + 5 * sin(i / 1510.0) FROM n) "
            + "INSERT INTO bands SELECT id, ?2 + i * ?3, 0, ?3 - 1, v + id % 7 / 3.1, v + id % 7 / 3.1 + 0.6, 2e-4 * cos(i / 4.138), 0 FROM channels CROSS JOIN level",
        YEAR / RANGE,
        first,
        RANGE);
    long step = BETWEEN_INCIDENTS / nodes;
    db.update(
        COUNTING
            + "INSERT INTO incidents (id, verdict, kind, nodes, channels, start_time, end_time, decided, confidence, reason, spatial, temporal, attribute, changed) "
            + "SELECT ?5 + i - 1, iif(i % 7, 'fault', 'event'), iif(i % 7, 'offset', 'local'), json_array('' || (i * 37 % ?4 + 1)), '[\"temperature\"]', ?2 + i * ?3, "
            + "iif(i < ?1 - ?4 / 25, ?2 + (i + ?4 / 25) * ?3, NULL), ?2 + i * ?3, 0.9, 'temperature jumped up by 6 C between two readings; no neighbour did.', 0, 0.5, 0, 0 FROM n",
        YEAR / step,
        first,
        step,
        nodes,
        FIRST_INCIDENT);
    db.update(
        "UPDATE incidents SET told_stage = stage, told_verdict = verdict, told_at = decided, told_as = verdict WHERE id >= ?",
        FIRST_INCIDENT);
    db.update(
        "INSERT INTO involved SELECT nodes ->> 0, id FROM incidents WHERE id >= ?", FIRST_INCIDENT);
  }
}
