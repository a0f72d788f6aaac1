package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.motewatch.gateway.alert.Alerts;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.seal.Secret;

/**
 * The gateway's provisioned file.
 *
 * @param planText the part of the file that judging depends on, with no secret in it
 * @param retention how long history is kept; NEVER for ever
 * @param mostBytes the oldest history also goes when the database grows past this
 */
public record GatewayConfig(
    StationFile station,
    SiteState.Outline outline,
    String planText,
    long retention,
    long mostBytes,
    OutletConfig outlets) {
  public static GatewayConfig read(Path file) {
    return of(file, Section.read(file));
  }

  /** From keys that need not be in a file yet. Relative paths count from the file's folder. */
  public static GatewayConfig of(Path file, Map<String, String> all) {
    StationFile station = StationFile.of(file, all);
    if (!station.isGateway()) {
      throw new InputException(file + " is a node's file, and is run with 'motewatch-agent run'");
    }
    Map<String, String> open = new TreeMap<>(all);
    open.keySet().removeIf(key -> key.startsWith("radio.") || key.startsWith(OutletConfig.PREFIX));
    open.put("notice-key", "00".repeat(Secret.BYTES));
    Section keys = station.rest();
    long days = bound(keys, "keep-days", "retention-days", 400, 2, 36_500);
    long megabytes =
        bound(keys, "keep-megabytes", "database-megabytes", 1024, 1, Integer.MAX_VALUE);
    GatewayConfig config =
        new GatewayConfig(
            station,
            new SiteState.Outline(
                keys.text("site"),
                PlanKeys.plan(station),
                PlanKeys.metres(keys, "x"),
                PlanKeys.metres(keys, "y")),
            Section.format(open),
            days == 0 ? NEVER : days * DAY,
            megabytes == 0 ? Long.MAX_VALUE : megabytes << 20,
            OutletConfig.of(file, keys.take("outlet")));
    keys.expectNoMore();
    return config;
  }

  /**
   * A bound on the history, or 0 if the owner has set none. Version 0.1 wrote its default into
   * every file, so that value under its key is not taken for the owner's wish.
   */
  private static int bound(
      Section keys, String key, String formerKey, int formerDefault, int min, int max) {
    int former = keys.whole(formerKey, formerDefault, min, max);
    return keys.whole(key, former == formerDefault ? 0 : former, min, max);
  }

  /** The time before which history is to be dropped. */
  public long historyFrom(long now) {
    return retention == NEVER ? Long.MIN_VALUE : now - retention;
  }

  public SitePlan plan() {
    return outline.plan();
  }

  public Path database() {
    return station.state().resolve("gateway.db");
  }

  public Herald herald(Database db) {
    return new Herald(db, alerts(), outlets.routes(), outlets.repeat(), plan());
  }

  Alerts alerts() {
    return new Alerts(outline.name(), outlets.web().publicUrl());
  }

  /** The plan under which a snapshot was made. */
  SitePlan planOf(String text) {
    return text.equals(planText)
        ? plan()
        : PlanKeys.plan(StationFile.of(station.file(), Section.parse(text, "the stored plan")));
  }

  /** The time at which the gateway would start now. */
  long startTime(Store store) {
    long wall = GatewayClock.wall();
    return station.clockStart() == NEVER
        ? wall
        : station.clockStart() + (long) (station.speed() * (double) (wall - store.born(wall)));
  }
}
