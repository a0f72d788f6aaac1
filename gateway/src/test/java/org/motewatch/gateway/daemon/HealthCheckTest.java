package org.motewatch.gateway.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.store.AlertQueue;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.gateway.views.Traffic;

class HealthCheckTest {
  private static final Set<String> OUTLETS = Set.of("phone", "mail");

  @TempDir Path folder;
  @AutoClose private StoredSite site;
  private HealthCheck check;

  @BeforeEach
  void start() {
    site = new StoredSite(folder);
    check = new HealthCheck(site.db, StoredSite.OUTLINE.plan(), OUTLETS, 0);
  }

  @Test
  void aSiteIsIllWhenNoNodeWithSensorsReports() {
    assertThat(illnessAt(HOUR)).isEmpty();
    assertThat(illnessAt(2 * HOUR)).contains("no node is reporting");

    site.stand("a", "temperature", 20);
    heard("a", 2 * HOUR);
    assertThat(illnessAt(3 * HOUR)).isEmpty();

    // A relay or a proxy has no channels.
    heard("b", 4 * HOUR);
    assertThat(illnessAt(4 * HOUR)).contains("no node is reporting");
  }

  @Test
  void aSiteIsIllWhileNoOutletHasTakenAnAlarmForMinutes() {
    Deliveries deliveries = new Deliveries(site.db);
    deliveries.add(
        "phone", new Deliveries.Alert(1, "", "past", Deliveries.Weight.ORDINARY, 0, "{}"));
    assertThat(illnessAt(10 * MINUTE)).isEmpty();

    for (String outlet : OUTLETS) {
      deliveries.add(
          outlet,
          new Deliveries.Alert(2, "", "start", Deliveries.Weight.NEW_ALARM, 10 * MINUTE, "{}"));
    }
    assertThat(illnessAt(11 * MINUTE)).isEmpty();
    assertThat(illnessAt(12 * MINUTE)).contains("an alarm is waiting, and no outlet takes it");

    AlertQueue mail = deliveries.of("mail");
    mail.done(mail.next(0, 1));
    assertThat(illnessAt(13 * MINUTE)).isEmpty();
  }

  private void heard(String node, long time) {
    Changes changes = new Changes();
    changes.filing = new Changes.Filing(0);
    changes
        .filing
        .contacts()
        .putAll(Map.of(node, new Changes.Contact(Traffic.NONE.heardAt(time), HOUR, List.of())));
    site.store.commit(changes, time);
  }

  private Optional<String> illnessAt(long time) {
    return check.illness(Map.of("radio", ""), OUTLETS, time);
  }
}
