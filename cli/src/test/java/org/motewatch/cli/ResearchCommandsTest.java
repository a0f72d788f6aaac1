package org.motewatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.gateway.views.Json;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;

class ResearchCommandsTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @BeforeEach
  void writeASiteWithOneOffset() throws IOException {
    Mishap offset =
        new Mishap(Mishap.Cause.OFFSET, 3, 0, Greenhouse.START + 10 * HOUR, 2 * HOUR, 6);
    new Greenhouse(9, 16 * HOUR, MINUTE, 1).write(List.of(offset), folder);
    Files.writeString(
        folder.resolve("labels.csv"),
        "Sensor;From;To;Label\n03;2026-05-04 10:00;2026-05-04 11:59;offset\n");
  }

  @Test
  void scoreRatesARunAgainstTypedLabels() {
    assertThat(run("replay @readings.csv --layout @layout.csv --out @out")).isZero();
    out.getBuffer().setLength(0);

    assertThat(run("score @readings.csv --run @out --labels @labels.csv --json"))
        .as(err.toString())
        .isZero();

    assertThat(Json.parseObject(out.toString()))
        .containsEntry("readings", 9 * 16 * 60)
        .containsEntry("fault_f1", 1)
        .containsEntry("incidents_found", 1)
        .containsEntry("event_recall", null);
  }

  @Test
  void printedRulesCanBeEditedAndChangeTheVerdict() throws IOException {
    assertThat(run("rules")).isZero();
    Files.writeString(folder.resolve("same.rules"), out.toString());
    Files.writeString(folder.resolve("mild.rules"), out.toString().replace("inferior", "doubtful"));

    assertThat(incidents("--rules @same.rules"))
        .isEqualTo(incidents(""))
        .contains(",fault,offset,3,");
    assertThat(incidents("--rules @mild.rules"))
        .contains(",doubtful,,3,")
        .doesNotContain(",fault,");
    assertThat(incidents("--without regress,peers,attribute")).doesNotContain(", and humidity");
  }

  @Test
  void planNamesTheRelayThatDiesFirstAndWhatAWiderToleranceBuys() throws IOException {
    Files.writeString(
        folder.resolve("row.csv"),
        "node,x,y\ngateway,0,0\nnear,900,0\nmiddle,1800,0\nfar,2700,0\n");

    assertThat(run("plan @readings.csv --layout @row.csv --radio rylr998 --battery-wh 74"))
        .as(err.toString())
        .isZero();

    assertThat(out.toString())
        .contains(
            "may send for 36 s in an hour",
            "first battery to die is that of near, after 5.01 days",
            "x4, 1 C, 4 %RH")
        .containsPattern("far +3 ")
        .doesNotContain("does not fit");
  }

  @Test
  void planTakesTheSiteFileThatProvisionPrints() throws IOException {
    assertThat(run("provision --example")).isZero();
    Files.writeString(folder.resolve("site.toml"), out.toString());

    assertThat(run("plan @readings.csv --site @site.toml")).as(err.toString()).isZero();

    assertThat(out.toString()).contains("Radio lora").containsPattern("orchard +2 ");
  }

  @Test
  void theSweepsGiveATableAndAPlotOfEverySchemeEach() throws Exception {
    assertThat(run("experiment pigeonhole @readings.csv --layout @layout.csv --out @plots"))
        .as(err.toString())
        .isZero();

    assertThat(out.toString()).contains("by w", "by theta", "by d", "The paper reports 58 %");
    for (String sweep : List.of("w", "theta", "d")) {
      assertThat(
              DocumentBuilderFactory.newInstance()
                  .newDocumentBuilder()
                  .parse(folder.resolve("plots/" + sweep + ".svg").toFile())
                  .getDocumentElement()
                  .getTextContent())
          .contains("standing", "send-on-delta", "brute-force", "dc");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "experiment, name an experiment",
    "experiment pigeonhole, READINGS are missing",
    "experiment field --nodes 0, --nodes must be from 1",
    "experiment field --nodes 9999 --period 1, at most 10000000 values",
    "score @readings.csv --run @nowhere --labels @labels.csv, there is no such file",
    "score @readings.csv --run @nowhere --labels @layout.csv, labels need the header",
    "plan @readings.csv --site @site.toml --radio tcp, --radio cannot go with --site",
    "plan @readings.csv --battery-wh 0, --battery-wh must be",
    "replay @readings.csv --out @out --without luck, --without",
    "rules @layout.csv, rule on line 1"
  })
  void badInputGetsOneLineWithItsCause(String arguments, String cause) {
    assertThat(run(arguments)).isEqualTo(2);
    assertThat(err.toString()).contains(cause).hasLineCount(1);
  }

  private String incidents(String options) throws IOException {
    assertThat(run("replay @readings.csv --layout @layout.csv --out @out " + options))
        .as(err.toString())
        .isZero();
    return Files.readString(folder.resolve("out/incidents.csv"));
  }

  private int run(String arguments) {
    return Commands.run(arguments.replace("@", "@/"), folder, out, err);
  }
}
