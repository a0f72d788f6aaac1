package org.motewatch.testbed.alarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.views.IncidentState;

/** An alarm follows the readings, whatever is restarted, restored or changed. */
class AlarmStateTest {
  private static final String FROST = "limits = ['temperature<2']";
  private static final String FREEZER = "limits = ['temperature>-15 for 30min']";

  @TempDir Path folder;
  private ThermometerSite site;
  private ThermometerSite.Node north;

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void aRestartOfTheAgentInAFrostLeavesOneAlarmThatIsStillAcknowledged() throws IOException {
    start(FROST, 10);
    hold(-1, 10 * MINUTE);
    site.acknowledge();

    north.restart();
    site.runFor(2 * HOUR);

    assertThat(site.alarms())
        .singleElement()
        .matches(alarm -> alarm.isOpen() && alarm.acknowledged() != NEVER);
    assertThat(site.alerts()).singleElement().asString().startsWith("start");
  }

  @Test
  void anAlarmEndsIfTheFrostWentWhileTheAgentWasDown() throws IOException {
    start(FROST, 10);
    hold(-1, 10 * MINUTE);

    north.restart();
    hold(10, 5 * MINUTE);

    assertThat(site.alarms()).singleElement().matches(alarm -> !alarm.isOpen());
    assertThat(site.alerts()).last().asString().startsWith("end");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFrostThatBeganAfterTheBackupAlarmsWithinAHeartbeatOfTheRestore(boolean agentRestarted)
      throws IOException {
    start(FROST, 10);
    site.backUp();
    restartIf(agentRestarted);
    hold(-9, 3 * HOUR);

    site.restoreBackup();
    site.runFor(HOUR);

    assertThat(site.alarms()).singleElement().matches(IncidentState::isOpen);
    assertThat(site.alerts()).first().asString().startsWith("start").contains("-9 C");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAlarmThatEndedAfterTheBackupEndsWithinAHeartbeatOfTheRestore(boolean agentRestarted)
      throws IOException {
    start(FROST, 10);
    hold(-9, 10 * MINUTE);
    site.backUp();
    restartIf(agentRestarted);
    hold(10, 3 * HOUR);

    site.restoreBackup();
    site.runFor(HOUR + MINUTE);

    assertThat(site.alarms()).singleElement().matches(alarm -> !alarm.isOpen());
  }

  @Test
  void anotherPeriodNeitherEndsAnAlarmNorSilencesTheNodesThatStillHaveTheOldOne()
      throws IOException {
    start(FROST, 10);
    hold(0, 10 * MINUTE);

    site.provision(FROST + "\nperiod = '1min'", "north");
    site.restartGateway();
    site.runFor(4 * HOUR);

    assertThat(site.history().incidents(IncidentQuery.OPEN))
        .extracting(one -> one.finding().kind())
        .contains(Kind.LIMIT)
        .doesNotContain(Kind.SILENT);
    assertThat(site.troubles())
        .singleElement()
        .extracting(NodeTrouble::problem)
        .asString()
        .contains("another period", "north");

    north.restart();
    site.runFor(HOUR);

    assertThat(site.alarms()).singleElement().matches(IncidentState::isOpen);
    assertThat(site.alerts()).noneMatch(alert -> alert.startsWith("end"));
    assertThat(site.troubles()).isEmpty();
  }

  @Test
  void aCrossingBetweenTheGatewaysRestartAndTheAgentsEndsWithTheReadings() throws IOException {
    start(FROST, 10);
    site.provision(FROST + "\nperiod = '1min'", "north");
    site.restartGateway();
    hold(0, 5 * MINUTE);
    assertThat(site.alarms()).singleElement().matches(IncidentState::isOpen);

    north.restart();
    hold(10, 10 * MINUTE);

    assertThat(site.alarms()).singleElement().matches(alarm -> !alarm.isOpen());
  }

  @Test
  void theGatewayHoldsALimitThatTheNodeDoesNotRunYetAndSaysSo() throws IOException {
    start("", -3);

    site.provision(FROST, "north");
    site.restartGateway();

    assertThat(site.alarms()).singleElement().matches(IncidentState::isOpen);
    assertThat(site.troubles())
        .singleElement()
        .matches(one -> one.blocksLimit() && one.nodes().equals(List.of("north")));

    hold(10, 2 * HOUR);
    assertThat(site.alarms()).singleElement().matches(alarm -> !alarm.isOpen());
    hold(-4, 10 * MINUTE);
    north.restart();
    site.runFor(10 * MINUTE);

    assertThat(site.alarms()).extracting(IncidentState::isOpen).containsExactly(false, true);
    assertThat(site.troubles()).isEmpty();
  }

  @Test
  void removingTheLimitEndsItsAlarmThoughTheNodeStillRunsIt() throws IOException {
    start(FROST, -3);

    site.provision("", "north");
    site.restartGateway();
    site.runFor(3 * HOUR);

    assertThat(site.alarms()).singleElement().matches(alarm -> !alarm.isOpen());
    assertThat(site.alerts()).last().asString().startsWith("end").contains("no longer applies");
    assertThat(site.troubles()).singleElement().matches(one -> !one.blocksLimit());
  }

  @Test
  void takingTheSensorOutEndsItsAlarm() throws IOException {
    site = new ThermometerSite(folder, FROST, "north", "south");
    north = site.node("north");
    hold(-3, 10 * MINUTE);

    site.provision(
        FROST + "\nnodes.north.sensors = [{ type = 'w1', channel = 'level', path = 'probe' }]",
        "north",
        "south");
    site.restartGateway();
    north.restart();
    site.runFor(10 * MINUTE);

    assertThat(site.alerts())
        .hasSize(2)
        .last()
        .asString()
        .startsWith("end")
        .contains("no longer applies");
    assertThat(site.troubles()).isEmpty();
  }

  @Test
  void theHistoryOfARemovedNodeOutlivesAnotherNodesBacklog() throws IOException {
    site = new ThermometerSite(folder, FROST, "north", "south");
    north = site.node("north");
    site.runFor(2 * HOUR);
    site.node("south").cutOff = true;
    site.runFor(2 * HOUR);
    hold(-127, 30 * SECOND);
    hold(10, 2 * HOUR);
    List<Long> before = idsAtNorth();
    assertThat(before).as("an alarm and a fault").hasSize(2);

    site.provision(FROST, "south");
    site.restartGateway();
    site.node("south").cutOff = false;
    site.runFor(2 * HOUR);

    assertThat(idsAtNorth()).isEqualTo(before);
    assertThat(
            site.history()
                .verdicts("north", "temperature", 0, site.now())
                .at(site.alarms().get(0).finding().start(), -127))
        .isNotNull();
  }

  @Test
  void aClearlyWorseValueAlertsAgainAndRemindersGiveThePresentValueAndTheWorst()
      throws IOException {
    start(FROST, 3);
    hold(1.9, MINUTE);
    site.acknowledge();
    hold(2.6, 20 * MINUTE);

    hold(-10, 31 * SECOND);
    assertThat(site.alerts()).hasSize(2).last().asString().contains("-10 C");

    hold(-6, 20 * MINUTE);
    assertThat(site.alarms()).hasSize(1);
    assertThat(site.alerts())
        .last()
        .asString()
        .startsWith("repeat")
        .contains("It read -6 C", "at worst -10 C");
  }

  @Test
  void theHistoryHasTheReadingThatRaisedAnAlarm() throws IOException {
    start(FROST, 2.1);
    hold(1.93, 30 * SECOND);
    hold(2.1, 2 * HOUR);
    long raised = site.alarms().get(0).finding().start();

    List<News.Enclosure> known = new ArrayList<>();
    site.history().enclosures("north", "temperature", raised, raised, known::add);

    assertThat(known).anyMatch(one -> one.low() == 1.93 && one.high() == 1.93);
  }

  @Test
  void aLastingFrostAfterFourDipsIsToldAtOnce() throws IOException {
    start(FROST, 5);
    for (int dip = 0; dip < 4; dip++) {
      hold(1.9, MINUTE);
      hold(5, 6 * MINUTE);
    }

    hold(-15, 31 * SECOND);

    assertThat(site.alarms()).hasSize(5);
    assertThat(site.alerts()).last().asString().startsWith("start").contains("-15 C");
  }

  @Test
  void aDipOfABootThatNeverLearnedTheTimeIsToldAndDatedBeforeTheNextBoot() throws IOException {
    start(FROST, 10);
    north.cutOff = true;
    north.restart();
    hold(10, 10 * MINUTE);
    hold(-6, 10 * MINUTE);
    hold(10, 10 * MINUTE);
    north.restart();
    long nextBoot = site.now();
    site.runFor(5 * HOUR);

    north.cutOff = false;
    site.runFor(20 * MINUTE);

    assertThat(site.alarms())
        .singleElement()
        .satisfies(
            alarm -> {
              assertThat(alarm.finding().reason()).contains("-6 C", "did not know the time");
              assertThat(alarm.finding().start())
                  .isBetween(nextBoot - 20 * MINUTE, nextBoot - 10 * MINUTE);
              assertThat(alarm.isOpen()).isFalse();
            });
    assertThat(site.alerts()).isNotEmpty();
  }

  @Test
  void defrostsRaiseNoAlarmUnderALimitThatWaitsButAFailureDoesThroughRestarts() throws IOException {
    start(FREEZER, -20);
    for (int defrost = 0; defrost < 4; defrost++) {
      hold(-5, 25 * MINUTE);
      hold(-20, HOUR);
    }
    assertThat(site.alarms()).isEmpty();

    long failed = site.now();
    for (int restart = 0; restart < 4; restart++) {
      hold(-5, 11 * MINUTE);
      north.restart();
    }

    assertThat(site.alarms())
        .singleElement()
        .satisfies(
            alarm -> {
              assertThat(alarm.isOpen()).isTrue();
              assertThat(alarm.finding().start()).isBetween(failed, failed + 30 * SECOND);
              assertThat(alarm.incident().decided())
                  .isBetween(failed + 30 * MINUTE, failed + 34 * MINUTE);
            });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aProbeThatIsUnpluggedIsATroubleWithinThreeSamples(boolean limited) throws IOException {
    start(limited ? FROST : "", 10);

    hold(Double.NaN, 90 * SECOND);

    assertThat(site.troubles())
        .singleElement()
        .matches(
            one ->
                one.subject().equals("sensor temperature at north")
                    && one.blocksLimit() == limited);
    assertThat(site.history().nodes().get(0).channels().get(0).value()).isNaN();

    hold(11, 30 * SECOND);

    assertThat(site.troubles()).isEmpty();
    assertThat(site.history().nodes().get(0).channels().get(0).value()).isEqualTo(11);
  }

  @Test
  void aLostProbeDoesNotEndItsAlarmAndOneThatNeverAnsweredIsATroubleToo() throws IOException {
    start(FROST, -2);

    north.restart();
    hold(Double.NaN, 3 * HOUR);

    assertThat(site.alarms()).singleElement().matches(IncidentState::isOpen);
    assertThat(site.troubles()).singleElement().matches(NodeTrouble::blocksLimit);
  }

  @Test
  void aSensorThatOftenMissesAReadingIsNotLost() throws IOException {
    start(FROST, 10);
    Random random = new Random(1);

    for (int sample = 0; sample < 1000; sample++) {
      hold(random.nextInt(5) == 0 ? Double.NaN : 10, 30 * SECOND);
      if (sample > 50) {
        assertThat(site.troubles()).isEmpty();
      }
    }
  }

  private void start(String keys, double temperature) throws IOException {
    site = new ThermometerSite(folder, keys, "north");
    north = site.node("north");
    hold(temperature, 10 * MINUTE);
  }

  private void hold(double temperature, long duration) {
    north.temperature = temperature;
    site.runFor(duration);
  }

  private void restartIf(boolean wanted) {
    if (wanted) {
      north.restart();
    }
  }

  private List<Long> idsAtNorth() {
    return site.history().incidents(IncidentQuery.ALL).stream()
        .filter(one -> one.finding().nodes().equals(List.of("north")))
        .map(IncidentState::id)
        .toList();
  }
}
