package org.motewatch.gateway.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.alert.AlertedSite.alarm;
import static org.motewatch.gateway.alert.AlertedSite.ended;
import static org.motewatch.gateway.alert.Route.EVERYTHING;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.news.Verdict;

/** Which outlet hears what, also when the outlets change. */
class RoutingTest {
  private static final Route KITCHEN =
      new Route(EVERYTHING.verdicts(), List.of("kitchen"), List.of());
  private static final Route SHED = new Route(EVERYTHING.verdicts(), List.of(), List.of("shed"));

  @TempDir Path folder;
  @AutoClose private AlertedSite site;

  @BeforeEach
  void start() {
    site = new AlertedSite(folder);
  }

  @Test
  void anOutletHearsOfItsZonesAndNodesAndOfTheWholeSitesTroubles() {
    site.restart(Map.of("cook", KITCHEN, "grower", SHED));
    site.at(0, alarm(1, "freezer"), alarm(2, "shed"), alarm(3, "shed"), alarm(4, "shed"));
    site.at(15 * MINUTE);
    site.troublesAt(HOUR, new NodeTrouble("probe", "lost", List.of("shed"), true));
    site.troublesAt(HOUR, new NodeTrouble("limits", "name nothing", List.of(), true));

    assertThat(site.taken("cook")).containsExactly("start 1", "repeat 1", "trouble 0");
    assertThat(site.taken("grower")).hasSize(8).noneMatch(word -> word.endsWith(" 1"));
  }

  @Test
  void anIncidentThatSpreadsToAnOutletsNodeIsToldThere() {
    site.restart(Map.of("cook", KITCHEN, "grower", SHED));
    site.at(HOUR, event(1, "freezer"));
    site.at(2 * HOUR, event(1, "freezer", "shed"));

    assertThat(site.taken("cook")).containsExactly("start 1");
    assertThat(site.taken("grower")).containsExactly("start 1");
  }

  @Test
  void aRenamedOutletKeepsWhatWaitsAndHearsTheEndWhateverItWantsNow() {
    site.at(0, alarm(1, "freezer"));
    site.restart(Map.of("mobile@phone", SHED, "other", SHED));
    site.at(MINUTE, ended(1, "freezer"));

    assertThat(site.taken("mobile")).containsExactly("start 1", "end 1");
    assertThat(site.taken("other")).isEmpty();
  }

  @Test
  void outletsThatSwapTheirNamesKeepTheirOwnAlerts() {
    site.restart(Map.of("1@cook", KITCHEN, "2@grower", SHED));
    site.at(0, alarm(1, "freezer"), alarm(2, "shed"));
    site.restart(Map.of("2@cook", KITCHEN, "1@grower", SHED));

    assertThat(site.taken("2")).containsExactly("start 1");
    assertThat(site.taken("1")).containsExactly("start 2");
  }

  @Test
  void aNewOutletInheritsFromTheOneItReplacesEvenAfterARunWithNone() {
    site.at(0, alarm(1, "freezer"));
    site.restart(Map.of());
    site.restart(Map.of("mail", SHED));
    site.at(MINUTE, ended(1, "freezer"));

    assertThat(site.taken("mail")).containsExactly("start 1", "end 1");
    assertThat(site.stored.history.site().waiting()).isEmpty();
  }

  @Test
  void whatARemovedOutletLeavesUntakenGoesToTheOthersAndNothingComesTwice() {
    site.restart(Map.of("phone", EVERYTHING, "grower", SHED));
    site.at(0, alarm(1, "freezer"), alarm(2, "shed"));
    site.restart(Map.of("grower", SHED));
    site.at(MINUTE, ended(1, "freezer"));

    assertThat(site.taken("grower")).containsExactly("start 2", "start 1", "end 1");
  }

  private static News.Incident event(long id, String... nodes) {
    return new News.Incident(
        id,
        0,
        new Finding(
            Verdict.EVENT, Kind.SHARED, List.of(nodes), List.of("humidity"), 0, NEVER, 1, "Damp."));
  }
}
