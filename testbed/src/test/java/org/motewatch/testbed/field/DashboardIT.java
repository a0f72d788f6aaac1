package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.port.Ports;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** A real gateway and agents in fast time, one of whose sensors is moved for good. */
@Timeout(240)
class DashboardIT {
  private static final int SPEED = 1200;
  private static final Greenhouse SITE = new Greenhouse(4, 4 * DAY, MINUTE, 1);

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();

  @Test
  void theOwnerSignsInSeesAnOffsetComeAndAcceptsItForGood() throws Exception {
    int port = Ports.free(0);
    String url = "http://127.0.0.1:" + port + "/";
    Path config = provision(port, url);
    Browser browser = kept.add(new Browser());
    for (int node = 1; node <= SITE.nodes(); node++) {
      kept.add(Program.agent(config, String.valueOf(node))).said("has started");
    }
    Program gateway = kept.add(Program.gateway(config)).said("the dashboard is at");

    browser.open(url).shows("needs its token").photograph("token");
    browser
        .driver
        .findElement(By.id("token"))
        .sendKeys(Files.readString(Provision.tokenFile(config)).strip(), Keys.ENTER);
    browser.shows("4 of 4 nodes reporting");
    browser
        .has(".map .glyph.fault", 1)
        .shows("Sensor offset at node 4", "3 of 4")
        .photograph("overview");

    browser
        .click(".map a[href='#/nodes/4']")
        .hasDrawn(2)
        .shows("Link quality", "Compared with", " ago", "assumed range: ")
        .photograph("node");
    browser.click("header a[href='#/nodes']").has("tbody tr", 4).photograph("nodes");
    browser
        .open(url + "#/incidents?open=true&verdict=fault")
        .has(".incidents a", 1)
        .photograph("incidents");
    browser.driver.findElement(By.cssSelector(".incidents a")).sendKeys(Keys.ENTER);
    browser.shows("jumped up by", "faulty").hasDrawn(2).photograph("incident");
    browser.click("[data-action=acknowledge]").shows("acknowledged").click("[data-action=accept]");
    browser.driver.switchTo().alert().accept();
    browser.shows("accepted as normal");
    assertThat(browser.console()).isEmpty();
    assertThat(
            browser.run(
                "return performance.getEntriesByType('resource').every(one => one.name.startsWith(location.origin))"))
        .isEqualTo(true);

    gateway.kill();
    browser.shows("The gateway does not answer").photograph("lost");
    gateway = kept.add(Program.gateway(config)).said("the dashboard is at");
    browser.has(".warning", 0).shows("Fault · Ended", "accepted as normal");
    Thread.sleep(3 * HOUR / SPEED / MILLISECOND);
    assertThat(
            new Inspector(config)
                .rows(
                    "SELECT stage FROM incidents WHERE kind IN ('offset', 'drift') AND NOT withdrawn"))
        .containsExactly("ended");

    gateway.kill();
    Path siteFile = folder.resolve("site.toml");
    Files.writeString(siteFile, Files.readString(siteFile).replaceAll("nodes\\.4 .*", ""));
    Provision.run(SiteReader.read(siteFile), config, List.of());
    kept.add(Program.gateway(config)).said("the dashboard is at");
    browser
        .click(".facts a")
        .shows("Removed from the site", "was ")
        .hasDrawn(2)
        .photograph("removed");
    browser.click(".incidents a.fault").shows("temperature at node 4").hasDrawn(2);
    assertThat(browser.console()).allMatch(line -> line.contains("net::ERR_"));
  }

  @Test
  void aSensorThatMatchesNothingIsATroubleOnTheOverviewInStatusAndInAnAlert() throws Exception {
    int port = Ports.free(0);
    String text =
        """
        period = '200ms'
        limits = 'temperature<2'
        http.port = %d
        radios.lan = { profile = 'tcp', host = '127.0.0.1', port = %d }
        webhooks.phone.url = 'http://127.0.0.1:%d/'
        nodes.shed.sensors = [{ type = 'hwmon', channel = 'temperature', path = 'missing/temp1' }]
        """
            .formatted(port, Ports.free(0), Ports.free(0));
    Path config = folder.resolve("config");
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), config, List.of());
    kept.add(Program.gateway(config)).said("the dashboard is at");
    kept.add(Program.agent(config, "shed"));

    Await.until(
        "it is told as an alarm would be",
        () ->
            !new Inspector(config)
                .rows(
                    "SELECT id FROM deliveries WHERE event = 'trouble' AND urgent AND body LIKE '%shed%'")
                .isEmpty());
    Browser browser =
        kept.add(new Browser())
            .open("http://127.0.0.1:" + port + "/")
            .shows("to put right", "shed");
    assertThat(browser.driver.findElement(By.tagName("body")).getText())
        .doesNotContain("All is well");
    Program status = kept.add(new Program("../motewatch", "status", Provision.gatewayFile(config)));
    assertThat(status.exitStatus()).isZero();
    assertThat(status.lines())
        .anyMatch(line -> line.startsWith("Trouble") && line.contains("shed"))
        .noneMatch(line -> line.contains("nothing unusual"));
  }

  private Path provision(int port, String url) throws IOException {
    SITE.write(
        List.of(
            new Mishap(
                Mishap.Cause.OFFSET, 4, 0, Greenhouse.START + 150 * MINUTE, SITE.duration(), 7)),
        folder);
    StringBuilder text =
        new StringBuilder(
            """
            name = 'Glasshouse'
            period = '1min'
            clock = { start = %s, speed = %d }
            http = { port = %d, url = '%s' }
            radios.lan = { profile = 'tcp', host = '127.0.0.1', port = %d }
            """
                .formatted(Cells.time(Greenhouse.START - HOUR), SPEED, port, url, Ports.free(0)));
    for (int node = 1; node <= SITE.nodes(); node++) {
      text.append(
          "nodes.%d = { x = %s, y = %s, zone = 'beds', sensors = [{ type = 'csv', path = '../../readings.csv', channels = ['temperature', 'humidity'] }] }\n"
              .formatted(node, SITE.place(node).x(), SITE.place(node).y()));
    }
    Path config = folder.resolve("config");
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), config, List.of());
    return config;
  }
}
