package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.replay.Progress;
import org.motewatch.testbed.replay.Replay;
import org.motewatch.testbed.replay.Tuning;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

@Timeout(180)
@Isolated
class ReportIT {
  private static final String AWKWARD = "</script><img src=x onerror=alert(1)> a/b?c#温";

  @TempDir Path folder;
  private final Browser browser = new Browser();

  @AfterEach
  void theConsoleIsEmptyAndNothingWasFetched() {
    try (browser) {
      assertThat(browser.console()).isEmpty();
      assertThat(browser.run("return performance.getEntriesByType('resource').length"))
          .isEqualTo(0L);
    }
  }

  @Test
  void aRealSitesReportIsSmallAndShowsEveryView() throws Exception {
    Path trial = Path.of(System.getProperty("motewatch.shared"), "trials/ibrl-field");
    Path report =
        replay(trial.resolve("readings.csv.gz"), Optional.of(trial.resolve("layout.csv")));
    assertThat(Files.size(report)).isLessThan(5_000_000);

    browser.emulate("setTimezoneOverride", Map.of("timezoneId", "Asia/Kolkata"));
    browser
        .open(report.toUri().toString())
        .shows("faults", "5:30")
        .has(".map a", 54)
        .has(".routes line", 54)
        .photograph("report-overview");
    browser
        .click(".incidents a.event")
        .shows("The rules that fired", "sound")
        .hasDrawn(2)
        .has("button[data-id]", 0)
        .photograph("report-incident");
    browser.click(".facts a").shows("Link quality", "Air time", "Compared with").hasDrawn(2);

    String link = browser.driver.getCurrentUrl();
    new Actions(browser.driver)
        .dragAndDropBy(browser.driver.findElement(By.cssSelector(".u-over")), 200, 0)
        .perform();
    Await.until("dragging has zoomed", () -> !link.equals(browser.driver.getCurrentUrl()));
    browser.open("about:blank").open(link).hasDrawn(2).photograph("report-node");

    browser
        .click("header a[href='#/incidents']")
        .has(".incidents li", 50)
        .click("a[href='#/incidents?verdict=doubtful']")
        .has(".incidents a.fault", 0)
        .shows("Unusual readings")
        .photograph("report-incidents");
    browser.click("header a[href='#/nodes']").has("tbody tr", 54).photograph("report-nodes");
    browser.driver.findElement(By.id("find")).sendKeys("5");
    browser.has("tbody tr", 10);
    new Actions(browser.driver).sendKeys("4").perform();
    browser.has("tbody tr", 1);
    new Actions(browser.driver).sendKeys(Keys.TAB, Keys.ENTER).perform();
    browser.hasDrawn(2);
    assertThat(browser.driver.getTitle()).startsWith("54 ");
  }

  @Test
  void namesStayTextNodesWithNoPositionGetAGridAndTheThemeFollowsTheViewer() throws Exception {
    StringBuilder table = new StringBuilder("time,node,<u>level\n");
    for (int i = 0; i < 200; i++) {
      table
          .append(1767225600 + 30 * i)
          .append(',')
          .append(AWKWARD)
          .append(',')
          .append(i == 100 ? 85 : 20 + i % 7 * 0.01)
          .append('\n');
    }
    Path report =
        replay(Files.writeString(folder.resolve("readings.csv"), table), Optional.empty());
    browser.emulate(
        "setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));

    browser
        .open(report.toUri().toString())
        .shows("Spike at " + AWKWARD)
        .has("html[data-theme=dark]", 1)
        .has(".map", 0)
        .photograph("report-grid");
    browser.click(".tiles a").shows(AWKWARD, "<u>level").hasDrawn(1).has("img, u", 0);
    browser.shows("20.03").has(".facts time[datetime='2026-01-01T01:39:30Z']", 1);
    browser.click(".theme").has("html[data-theme=light]", 1);
    browser.open(report.toUri() + "#/nodes/nobody").shows("There is no node 'nobody'");
  }

  private Path replay(Path readings, Optional<Path> layout) throws IOException {
    new Replay(Tables.of(readings), layout, Tuning.defaults(), folder.resolve("out"))
        .run(Progress.SILENT);
    return folder.resolve("out/report.html");
  }
}
