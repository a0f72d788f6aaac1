package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.List;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.store.AlarmCopy;
import org.motewatch.gateway.store.AlertQueues;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.profiles.port.Daemons;

/** Tells the alarms and the troubles while the database cannot be written, until it can. */
final class UnstoredAlarms implements AutoCloseable {
  /** What follows from it, for the owner. */
  static final String CONSEQUENCE =
      "nothing is acknowledged until it can be written. New alarms still go out, but their ends, silent nodes and all else are noticed only then";

  /** Looking for room takes no more than one part in so many of the time. */
  private static final int LOOKING_SHARE = 10;

  private final Database disk;
  private final AlertQueues queues;
  private final AlarmCopy copy;
  private final Herald herald;
  private final Troubles troubles;
  private long lookAt = Daemons.micros() + SECOND;

  UnstoredAlarms(
      GatewayConfig config,
      Database disk,
      AlertQueues queues,
      Listeners listeners,
      Outlets outlets,
      long now) {
    this.disk = disk;
    this.queues = queues;
    this.copy = new AlarmCopy(disk, now);
    this.herald = config.herald(copy.database());
    this.troubles = new Troubles(config, copy.database(), herald, listeners, outlets, now);
    herald.resume(now, 0);
    queues.add(copy);
  }

  /** Returns the news that concerns alarms. */
  List<News> tell(List<News> news, long now) {
    synchronized (copy) {
      List<News> taken = copy.take(news, now);
      herald.tell(now);
      return taken;
    }
  }

  void tellTroubles(List<NodeTrouble> ofCore, String ofDatabase, long now) {
    synchronized (copy) {
      troubles.updateUnstored(ofCore, ofDatabase, now);
    }
  }

  /** Whether the database takes so many bytes. If so, it knows which troubles have been told. */
  boolean findsRoom(long bytes) {
    long start = Daemons.micros();
    if (start < lookAt) {
      return false;
    }
    try {
      if (!disk.hasRoomFor(bytes)) {
        return false;
      }
      synchronized (copy) {
        copy.saveToldTroubles(disk);
      }
      return true;
    } catch (DatabaseException e) {
      return false;
    } finally {
      lookAt = start + Math.max(SECOND, LOOKING_SHARE * (Daemons.micros() - start));
    }
  }

  @Override
  public void close() {
    queues.drop(copy);
    copy.close();
  }
}
