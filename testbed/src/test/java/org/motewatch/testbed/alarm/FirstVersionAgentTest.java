package org.motewatch.testbed.alarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.motewatch.gateway.core.alarm.Alarms;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Intake;
import org.motewatch.gateway.core.receive.SchemeReceiver;
import org.motewatch.gateway.views.MemoryHistory;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;

/** An agent that has not been upgraded sends only the edges of its alarms, and no readings. */
class FirstVersionAgentTest {
  private static final Limit FROST = new Limit(false, 2);
  private static final SitePlan PLAN =
      new SitePlan(
          List.of(new Member(1, "north", 0, 0, "", 0)),
          Scheme.STANDING,
          new Windows(8 * MINUTE),
          2,
          HOUR,
          Profiles.builtIn().channels(),
          Reasoning.by(List.of()));

  private final MemoryHistory history = new MemoryHistory();
  private final Alarms alarms =
      new Alarms(PLAN, new AtomicLong()::incrementAndGet, history, () -> DAY);
  private final Intake intake = new Intake(PLAN, SchemeReceiver.NONE, history, alarms);

  @Test
  void itsAlarmOutlivesARestartAndEndsWithItsWorstReading() {
    start(1, 0);
    take(new Alarm(new Origin(1, 1, 3), 10 * MINUTE, 0, FROST, 150, false));
    start(2, HOUR);
    take(new Alarm(new Origin(1, 2, 3), MINUTE, 0, FROST, -100, false));
    assertThat(findings())
        .extracting(Finding::start, Finding::end)
        .containsExactly(tuple(10 * MINUTE, NEVER));

    take(new Alarm(new Origin(1, 2, 4), 20 * MINUTE, 0, FROST, -350, true));

    assertThat(findings())
        .extracting(Finding::end, Finding::reason)
        .containsExactly(
            tuple(80 * MINUTE, "temperature went below the limit of 2 C, at worst to -3.5 C."));
  }

  @Test
  void afterARestartARangeWellInsideEndsItsAlarmAndTheOldVersionIsNamed() {
    start(1, 0);
    take(new Alarm(new Origin(1, 1, 3), 10 * MINUTE, 0, FROST, 150, false));
    start(2, HOUR);

    take(range(3, 8 * MINUTE, 220));
    assertThat(findings()).extracting(Finding::end).containsExactly(NEVER);
    take(range(4, 16 * MINUTE, 900));

    assertThat(findings()).extracting(Finding::end).containsExactly(10 * MINUTE);
    assertThat(alarms.troubles())
        .extracting(NodeTrouble::problem)
        .singleElement()
        .asString()
        .contains("earlier version", "north");
  }

  private static Report range(int sequence, long tick, long low) {
    return new Report(
        new Origin(1, 2, sequence),
        tick,
        tick,
        List.of(new Item.Range(0, tick - MINUTE, low, 50, 0)));
  }

  private void start(int boot, long time) {
    take(new NodeInfo(new Origin(1, boot, 0), "north", MINUTE, HOUR, 1));
    take(new ChannelInfo(new Origin(1, boot, 1), 0, "temperature", 2, 25));
    take(new ClockMark(new Origin(1, boot, 2), 0, time));
  }

  private void take(NodeRecord record) {
    intake.accept(record, DAY);
  }

  private List<Finding> findings() {
    return history.incidents().stream().map(News.Incident::finding).toList();
  }
}
