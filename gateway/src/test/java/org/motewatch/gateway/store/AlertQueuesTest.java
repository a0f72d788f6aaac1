package org.motewatch.gateway.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.store.AlertQueue.Delivery;

class AlertQueuesTest {
  private final AlertQueues queues = new AlertQueues();

  @TempDir Path folder;

  @Test
  void anAlertThatCannotBeRemovedIsGivenOnceAndRemovedLater() {
    try (Database disk = Database.create(folder.resolve("gateway.db"))) {
      add(disk, "frost");
      add(disk, "fire");
      AlertQueue queue = queues.of("phone", disk);
      disk.update("PRAGMA query_only = 1");

      queue.done(queue.next(0, 1));
      assertThat(bodies(queue.next(0, 1))).containsExactly("fire");

      disk.update("PRAGMA query_only = 0");
      assertThat(bodies(queues.of("phone", disk).next(0, 9))).containsExactly("fire");
      assertThat(disk.number("SELECT count(*) FROM deliveries")).isEqualTo(1);
    }
  }

  @Test
  void alertsInMemoryFollowTheStoredOnesAndAreNeverTakenForThem() {
    try (Database disk = Database.create(folder.resolve("gateway.db"));
        AlarmCopy copy = new AlarmCopy(disk, 0)) {
      add(disk, "stored");
      add(copy.database(), "frost");
      add(copy.database(), "fire");
      queues.add(copy);
      AlertQueue queue = queues.of("phone", disk);
      List<Delivery> waiting = queue.next(0, 9);
      assertThat(bodies(waiting)).containsExactly("stored", "frost", "fire");

      queue.done(List.of(waiting.get(1)));
      assertThat(bodies(queue.next(0, 9))).containsExactly("stored", "fire");

      queues.drop(copy);
      queue.done(List.of(waiting.get(2)));
      assertThat(bodies(queue.next(waiting.get(2).id(), 9))).containsExactly("stored");
    }
  }

  private static void add(Database db, String body) {
    new Deliveries(db)
        .add("phone", new Deliveries.Alert(1, "", "start", Deliveries.Weight.NEW_ALARM, 0, body));
  }

  private static List<String> bodies(List<Delivery> deliveries) {
    return deliveries.stream().map(Delivery::body).toList();
  }
}
