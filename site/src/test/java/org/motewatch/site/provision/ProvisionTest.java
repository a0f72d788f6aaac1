package org.motewatch.site.provision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.record.Limit;
import org.motewatch.site.file.SiteReader;

class ProvisionTest {
  private static final String SITE =
      """
      gateway = { x = 0, y = 0 }
      radios.air = { profile = "telosb", port = "/dev/ttyUSB0", range_metres = 10 }
      nodes.left = { x = 8, y = 3 }
      nodes.right = { x = 8, y = -4 }
      nodes."hall 1" = { x = 16, y = 0, sensors = [{ type = "w1", channel = "temperature", path = "w1" }], limits = "temperature>30" }
      """;

  @TempDir Path folder;

  @Test
  void theExampleGivesFilesThatOnlyTheirOwnerReadsAndThatTheDaemonsAccept() throws IOException {
    Provision.Result result = provision(SiteReader.example());

    assertThat(result.written()).hasSize(5);
    for (Path file : result.written()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
    assertThat(result.facts().toString())
        .contains(
            "868.1 MHz",
            "36 s on the air",
            "orchard -> north, or else south",
            "noticed after about 73 min");
    assertThat(GatewayConfig.read(Provision.gatewayFile(out())).plan().members())
        .extracting(Member::zone)
        .containsExactly("greenhouse", "greenhouse", "", "store");
    assertThat(node("north").core().channels().get(0).limits())
        .containsExactly(new Limit(false, 2), new Limit(true, 38));
    assertThat(node("orchard").core().channels().get(0).limits())
        .containsExactly(new Limit(false, 2));
    assertThat(node("freezer").core().channels().get(0).limits())
        .containsExactly(new Limit(true, -15, 30 * MINUTE));
    assertThat(node("orchard").radio().radio().lora().frequencyHertz()).isEqualTo(868_100_000);
  }

  @Test
  void aBackupMaySpeakForItsNodeAndNoStationHoldsAnotherLinksKey() throws IOException {
    provision(SITE);
    List<ParentLink> parents = node("hall 1").radio().links().parents();

    assertThat(parents).extracting(ParentLink::parent).containsExactly(1, 2);
    assertThat(
            GatewayConfig.read(Provision.gatewayFile(out()))
                .station()
                .radios()
                .get(0)
                .links()
                .children())
        .extracting(ChildLink::origins)
        .containsExactly(Set.of(1, 3), Set.of(2, 3));
    assertThat(Provision.nodeFile(out(), "left"))
        .content(UTF_8)
        .contains(parents.get(0).key().reveal())
        .doesNotContain(parents.get(1).key().reveal());
    assertThat(Provision.gatewayFile(out()))
        .content(UTF_8)
        .doesNotContain(parents.get(0).key().reveal());
  }

  @Test
  void runningItAgainChangesOnlyWhatItMustAndKeepsAllOtherKeys() throws IOException {
    provision(SITE);
    String leftKey = node("left").radio().links().parents().get(0).key().reveal();
    assertThat(provision(SITE).written()).isEmpty();

    String added = SITE.replace("nodes.left", "nodes.near = { x = -5, y = 0 }\nnodes.left");
    assertThat(names(provision(added).written())).containsExactly("gateway", "near");
    assertThat(names(provision(added, "hall 1").written()))
        .containsExactly("left", "right", "hall 1");

    Provision.Result removal = provision(SITE);
    assertThat(names(removal.written())).containsExactly("gateway");
    assertThat(names(removal.removed())).containsExactly("near");
    provision(added);
    assertThat(node("near").station().number()).as("a number is never used again").isEqualTo(5);
    assertThat(node("left").radio().links().parents().get(0).key().reveal()).isEqualTo(leftKey);
  }

  @Test
  void aRelayMayPassOnWhatItHoldsThroughEveryChangeOfRoutesUntilItIsRekeyed() throws IOException {
    provision(chain("gateway", "gateway", "a"));

    Provision.Result moved = provision(chain("b", "gateway", "gateway"));
    assertThat(node("b").radio().links().children())
        .extracting(ChildLink::origins)
        .containsExactly(Set.of(1, 3));
    assertThat(originsAtTheGateway()).containsExactly(Set.of(1, 2, 3), Set.of(3));
    assertThat(names(moved.written()))
        .as("parents first")
        .containsExactly("gateway", "b", "a", "c");
    assertThat(moved.facts().toString()).contains("a may still pass on the records of c");

    String flat = chain("gateway", "gateway", "gateway");
    provision(flat);
    assertThat(provision(flat).written()).isEmpty();
    assertThat(originsAtTheGateway()).containsExactly(Set.of(1, 3), Set.of(1, 2, 3), Set.of(3));

    provision(flat, "b");
    assertThat(originsAtTheGateway()).containsExactly(Set.of(1, 3), Set.of(2), Set.of(3));
    provision(flat.replaceFirst("nodes.c.*", ""));
    assertThat(originsAtTheGateway()).containsExactly(Set.of(1), Set.of(2));
  }

  @Test
  void aRelayThatMovesToAnotherRadioMayStillPassOnWhatItHolds() throws IOException {
    String second = "radios.net = { profile = 'tcp', host = '127.0.0.1' }\n";
    provision(chain("gateway", "gateway", "a"));

    provision(
        chain("gateway", "gateway", "gateway")
                .replace("{ parent", "{ radio = 'air', parent")
                .replace("a = { radio = 'air'", "a = { radio = 'net'")
            + second);

    assertThat(originsAtTheGateway()).containsExactly(Set.of(2), Set.of(3), Set.of(1, 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "range_metres | rang_meters | line 2: there is no key 'rang_meters' here; the nearest is 'range_metres'",
        "telosb | tel\\u0000 | line 2: 'profile' holds the character U+0000",
        "telosb | telos | line 2: there is no profile 'telos'; the nearest is 'telosb'",
        "telosb | rylr998 | line 2: a site with LoRa must name its region",
        "/dev/ttyUSB0 | COM3 | line 2: the port 'COM3'",
        "x = 8, y = 3 | zone = 'Barn' }\\nnodes.more = { zone = 'barn' | line 4: the zone 'barn' is spelt 'Barn'",
        "x = 8, y = 3 | x = 8 | line 3: x and y go together",
        "x = 8, y = 3 | x = '8', y = 3 | line 3: 'x' must be a number",
        "x = 8, y = 3 | parent = 'rigth' | line 3: there is no parent 'rigth'; the nearest is 'right'",
        "x = 8, y = 3 | parent = 'left' | lead in a circle",
        "x = 8, y = 3 | board = 'telosb' | line 3: a telosb cannot run the agent",
        "x = 8, y = 3 | period = 30 | line 3: 'period' must be like",
        "nodes.right | nodes.\"../right\" | line 4: the name '../right'",
        "nodes.right | nodes.left | line 4:",
        "temperature>30 | temprature>30 | line 5: no sensor here gives 'temprature'; the nearest is 'temperature'"
      })
  void aMistakeIsNamedWithItsLineAndNothingIsWritten(String right, String wrong, String message) {
    assertThatThrownBy(() -> provision(SITE.replace(right, wrong.replace("\\n", "\n"))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
    assertThat(out()).doesNotExist();
  }

  @Test
  void aStateFolderThatCannotBeNamedIsRefusedByItsKey() throws IOException {
    provision(SITE);
    Map<String, String> keys = Section.read(Provision.gatewayFile(out()));
    keys.put("state", "a\0b");

    assertThatThrownBy(() -> StationFile.of(out(), keys))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("state is no name for a folder");
  }

  @Test
  void aNameThatNoRecordCouldHoldIsRefused() throws IOException {
    provision(SiteReader.example());
    for (String key : List.of("name", "sensor.0.channels")) {
      Map<String, String> keys = Section.read(Provision.nodeFile(out(), "north"));
      keys.put(key, "x".repeat(201));

      assertThatThrownBy(() -> AgentConfig.of(StationFile.of(out(), keys)))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("more than 200 bytes");
    }
  }

  private static String chain(String ofA, String ofB, String ofC) {
    return """
        radios.air = { profile = "telosb", port = "/dev/ttyUSB0" }
        nodes.a = { parent = "%s" }
        nodes.b = { parent = "%s" }
        nodes.c = { parent = "%s" }
        """
        .formatted(ofA, ofB, ofC);
  }

  private List<Set<Integer>> originsAtTheGateway() {
    return GatewayConfig.read(Provision.gatewayFile(out())).station().radios().stream()
        .flatMap(radio -> radio.links().children().stream())
        .map(ChildLink::origins)
        .toList();
  }

  private static List<String> names(List<Path> files) {
    return files.stream()
        .map(file -> file.getFileName().toString().replace(".properties", ""))
        .toList();
  }

  private AgentConfig node(String name) {
    return AgentConfig.of(StationFile.read(Provision.nodeFile(out(), name)));
  }

  private Path out() {
    return folder.resolve("config");
  }

  private Provision.Result provision(String text, String... rekey) throws IOException {
    return Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)),
        out(),
        List.of(rekey));
  }
}
