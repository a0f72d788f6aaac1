package org.motewatch.gateway.store;

import static org.motewatch.protocol.time.Micros.DAY;

import java.util.List;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;

/**
 * The part of the database that the alerts of alarms depend on, copied into memory. While the disk
 * cannot be written, the alarms are told from here, by the same rules as ever.
 */
public final class AlarmCopy implements AutoCloseable {
  private static final String RECENT_ALARMS = "kind = 'limit' AND (stage = 'open' OR changed > ?)";

  private final Database memory = Database.inMemory();
  private final Store store = new Store(memory);

  public AlarmCopy(Database disk, long now) {
    long since = now - 2 * DAY;
    memory.write(
        () -> {
          disk.copyRows(memory, "incidents", RECENT_ALARMS, since);
          disk.copyRows(
              memory,
              "heard",
              "incident IN (SELECT id FROM incidents WHERE " + RECENT_ALARMS + ")",
              since);
          for (String table : List.of("alerts", "told_troubles", "devices")) {
            disk.copyRows(memory, table, "true");
          }
        });
  }

  /** Threads that share it must hold this copy's monitor. */
  public Database database() {
    return memory;
  }

  /** Takes what concerns the alarms, and returns it. */
  public List<News> take(List<News> news, long now) {
    Changes changes = new Changes();
    news.stream().filter(AlarmCopy::concernsAlarms).forEach(changes.news::add);
    if (!changes.isEmpty()) {
      store.commit(changes, now);
    }
    return changes.news;
  }

  /** So that they are not told again, and their ends are. */
  public void saveToldTroubles(Database disk) {
    disk.write(
        () -> {
          disk.update("DELETE FROM told_troubles");
          memory.copyRows(disk, "told_troubles", "true");
        });
  }

  @Override
  public void close() {
    memory.close();
  }

  private static boolean concernsAlarms(News news) {
    return news instanceof News.Incident incident
        ? incident.finding().kind() == Kind.LIMIT
        : news instanceof News.Severity
            || news instanceof News.Withdrawal
            || news instanceof News.Device;
  }
}
