package org.motewatch.site.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.agent.core.proxy.ProxyConfig;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.record.Limit;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;

/** The way of a limit from a site file, or from watch's options, to the nodes and the gateway. */
class LimitsTest {
  private static final String SITE =
      """
      limits = ["temperature<2", "humidity>90"]
      radios.net = { profile = "tcp", host = "127.0.0.1" }
      zones.cold.limits = ["temperature>-15 for 30min instead", "temperature<-30"]
      zones.warm.limits = "temperature>38"
      [nodes]
      house = { zone = "warm", period = "10s", sensors = [{ type = "w1", channel = "temperature", path = "w1" }] }
      chest = { zone = "cold", sensors = [{ type = "w1", channel = "temperature", path = "w1" }] }
      deep = { zone = "cold", limits = "temperature>-70.123456789 instead", sensors = [{ type = "w1", channel = "temperature", path = "w1" }] }
      [nodes.hub]
      zone = "warm"
      limits = "temperature>50"
      sources = [{ type = "zigbee2mqtt", url = "mqtt://localhost" }]
      devices.a1 = { name = "icebox", zone = "cold" }
      devices.a2 = { name = "attic" }
      """;
  private static final int DEVICE = 5;
  private static final Limit FROST = new Limit(false, 2);
  private static final Limit THAW = new Limit(true, -15, 30 * MINUTE);
  private static final Limit TOO_COLD = new Limit(false, -30);

  @TempDir Path folder;

  @Test
  void limitsAddUpUnlessOneIsInsteadAndTheGatewayHoldsWhatEachNodeDoes() throws IOException {
    SitePlan plan = provision(SITE);

    assertNode(plan, "house", FROST, new Limit(true, 38));
    assertNode(plan, "chest", THAW, TOO_COLD);
    assertNode(plan, "deep", new Limit(true, -70.123456789));
    assertThat(plan.periodOf(1)).hasValue(10 * SECOND);
    assertThat(plan.periodOf(2)).hasValue(30 * SECOND);
  }

  @Test
  void theGatewayHoldsWhatAProxyDoesForListedDevicesAndForOthers() throws IOException {
    SitePlan plan = provision(SITE);
    ProxyConfig proxy = node("hub").proxy();

    assertThat(plan.limitsOf(DEVICE, "icebox", "temperature")).containsExactly(THAW, TOO_COLD);
    assertThat(plan.limitsOf(DEVICE, "icebox", "humidity")).containsExactly(new Limit(true, 90));
    assertThat(plan.limitsOf(DEVICE, "attic", "temperature"))
        .containsExactly(FROST, new Limit(true, 50));
    for (ProxyConfig.Known listed : proxy.known().values()) {
      assertThat(listed.limits())
          .containsEntry("temperature", plan.limitsOf(DEVICE, listed.name(), "temperature"));
    }
    assertThat(plan.limitsOf(DEVICE, "stranger", "temperature"))
        .containsExactly(FROST, new Limit(true, 38), new Limit(true, 50))
        .isEqualTo(proxy.limits().get("temperature"));
    assertThat(plan.periodOf(DEVICE)).isEmpty();
  }

  @Test
  void aGatewaysFileWithoutTheNodesSettingsClaimsNone() throws IOException {
    assertThat(provision(SITE).knowsLimits()).isTrue();
    Map<String, String> keys = Section.read(Provision.gatewayFile(folder));
    keys.keySet().removeIf(key -> key.matches(".*limit.*|node-settings|member.*period.*"));

    SitePlan plan = GatewayConfig.of(Provision.gatewayFile(folder), keys).plan();

    assertThat(plan.knowsLimits()).isFalse();
    assertThat(plan.periodOf(1)).isEmpty();
    assertThat(plan.limitsThatReachNothing(Map.of())).isEmpty();
  }

  @Test
  void watchReplacesALimitAsASiteFileDoes() throws IOException {
    SitePlan plan =
        watch(
            Map.of("chest", "freezer"),
            "temperature<2",
            "temperature>-15@freezer for 30min instead");

    assertThat(plan.limitsOf(2, "chest", "temperature")).containsExactly(THAW);
    assertThat(plan.limitsOf(2, "porch", "temperature")).containsExactly(FROST);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "temperature>8@frige | nothing called 'frige' has been heard; the nearest is 'fridge'",
        "temperature>-15@Freezer | nothing called 'Freezer' has been heard; the nearest is 'freezer'",
        "temperature>-15@freezer | no sensor of 'freezer' gives 'temperature'; the nearest is 'temperature_C'",
        "humidity>90 | no sensor gives 'humidity'; the nearest is 'battery'"
      })
  void aLimitThatReachesNothingIsATroubleWithAHint(String limit, String problem)
      throws IOException {
    SitePlan plan = watch(Map.of("chest", "freezer"), limit, "temperature<2", "battery<9@fridge");

    assertThat(
            plan.limitsThatReachNothing(
                Map.of(
                    "fridge", Set.of("temperature", "battery"), "chest", Set.of("temperature_C"))))
        .singleElement()
        .returns("limit " + limit, NodeTrouble::subject)
        .returns("cannot fire: " + problem, NodeTrouble::problem)
        .returns(true, NodeTrouble::blocksLimit);
  }

  @Test
  void aListedDeviceThatNeverJoinedIsATroubleOfItsZonesLimit() throws IOException {
    SitePlan plan = watch(Map.of("chest", "cold", "frige", "cold"), "temperature>8@cold");
    Set<String> channels = Set.of("temperature");

    assertThat(plan.limitsThatReachNothing(Map.of("chest", channels, "fridge", channels)))
        .extracting(NodeTrouble::problem)
        .containsExactly(
            "does not guard all of its zone: nothing called 'frige' has been heard; the nearest is 'fridge'");
    assertThat(plan.limitsThatReachNothing(Map.of("chest", channels, "frige", channels))).isEmpty();
  }

  @Test
  void aProxysLimitsReachTheDevicesThatAreNotListed() throws IOException {
    SitePlan plan = provision(SITE);
    Set<String> channels = Set.of("temperature", "humidity");

    assertThat(
            plan.limitsThatReachNothing(
                Map.of("chest", channels, "deep", channels, "icebox", channels, "new", channels)))
        .isEmpty();
  }

  private void assertNode(SitePlan plan, String name, Limit... limits) {
    AgentConfig node = node(name);
    assertThat(node.core().channels().get(0).limits()).containsExactly(limits);
    assertThat(plan.limitsOf(node.station().number(), name, "temperature")).containsExactly(limits);
  }

  private AgentConfig node(String name) {
    return AgentConfig.of(StationFile.read(Provision.nodeFile(folder, name)));
  }

  private SitePlan watch(Map<String, String> zones, String... limits) throws IOException {
    return provision(
        new WatchedSite(
                "Home",
                Map.of("url", "mqtt://localhost"),
                List.of(Map.entry(SourceSpec.Sort.ZIGBEE2MQTT, "zigbee2mqtt")),
                List.of(),
                Map.of(),
                zones,
                List.of(),
                List.of(limits),
                10,
                true,
                "30s",
                "127.0.0.1",
                7480,
                List.of(),
                Map.of())
            .toml(7483));
  }

  private SitePlan provision(String text) throws IOException {
    Provision.run(SiteReader.readGenerated(folder.resolve("site.toml"), text), folder, List.of());
    return GatewayConfig.read(Provision.gatewayFile(folder)).plan();
  }
}
