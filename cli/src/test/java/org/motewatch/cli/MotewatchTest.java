package org.motewatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.site.file.SiteReader;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.replay.Replay;

class MotewatchTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void theExampleWritesAllFiveFilesAndSaysWhatItFound() throws IOException {
    assertThat(run("example --nodes 9 --out @/out")).isZero();

    assertThat(out.toString())
        .contains(
            "77,760 rows from 9 nodes, every 30 s",
            "5 faults",
            "3 events",
            " J in ",
            "report.html");
    assertThat(firstLine("flags.csv"))
        .isEqualTo("time,node,channel,value,verdict,kind,incident,decided");
    assertThat(firstLine("incidents.csv"))
        .isEqualTo("incident,verdict,kind,nodes,channels,start,end,decided,confidence,reason");
    assertThat(firstLine("ranges.csv")).isEqualTo("node,channel,from,to,low,high,slope,status");
    assertThat(folder.resolve("out/summary.json"))
        .content()
        .contains(
            "\"readings\" : 77760", "\"nodes\" : 9", "\"skipped_rows\" : 0", "\"airtime_seconds\"");
    assertThat(folder.resolve("out/report.html"))
        .content()
        .contains("between two readings")
        .contains("default-src 'none'", "connect-src 'none'");
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      assertThat(files).hasSize(Replay.FILES.size() + 1);
    }
  }

  @Test
  void theSameInputAndSeedGiveTheSameBytesInWhateverOrderTheRowsCome() throws IOException {
    Greenhouse site = new Greenhouse(9, 2 * DAY, MINUTE, 1);
    site.write(site.story(), folder);
    List<String> lines = new ArrayList<>(Files.readAllLines(folder.resolve("readings.csv")));
    Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
    Files.write(folder.resolve("shuffled.csv"), lines);

    run("replay @/readings.csv --layout @/layout.csv --loss 0.3 --seed 5 --out @/a");
    run("replay @/shuffled.csv --layout @/layout.csv --loss 0.3 --seed 5 --out @/b");
    run("replay @/readings.csv --layout @/layout.csv --loss 0.3 --seed 6 --out @/c");

    for (String file : Replay.FILES) {
      assertThat(folder.resolve("a").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("b").resolve(file));
    }
    assertThat(Files.mismatch(folder.resolve("a/summary.json"), folder.resolve("c/summary.json")))
        .isNotNegative();
  }

  @Test
  void flagsKeepTheInputsOwnTimesAndNamesStayText() throws IOException {
    StringBuilder table = new StringBuilder("time,node,temperature\n");
    for (int i = 0; i < 200; i++) {
      table
          .append(1767225600 + 30 * i)
          .append(".123456,=cmd(<b>温室),")
          .append(i == 100 ? 85 : 20 + i % 7 * 0.01)
          .append('\n');
    }
    Files.writeString(folder.resolve("r.csv"), table);

    assertThat(run("replay @/r.csv --out @/out")).isZero();

    assertThat(Files.readAllLines(folder.resolve("out/flags.csv")))
        .hasSize(2)
        .last()
        .asString()
        .startsWith(
            "2026-01-01T00:50:00.123456Z,'=cmd(<b>温室),temperature,85,fault,spike,1,2026-01-01T00:53:00Z");
    assertThat(Files.readString(folder.resolve("out/report.html")))
        .contains("=cmd(\\u003cb>温室)")
        .doesNotContain("<b>");
  }

  @Test
  void strayNodesAreNamedAndANodeWithNoReadingsStillRelays() throws IOException {
    Files.writeString(
        folder.resolve("r.csv"),
        "time,node,t\n0,far,1\n0,lost,1\n0,behind,1\n60,far,1\nsoon,far,1\n");
    Files.writeString(
        folder.resolve("l.csv"), "node,x,y\ngateway,0,0\nrelay,5,0\nbehind,10,0\nfar,50,0\n");

    assertThat(run("replay @/r.csv --layout @/l.csv --out @/out")).isZero();

    assertThat(out.toString())
        .contains("gateway: lost", "nearest node: far", "3 hops", "r.csv line 6", "from 3 nodes");
    assertThat(folder.resolve("out/ranges.csv"))
        .content()
        .contains("behind,t,", "far,t,", "lost,t,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | Missing required subcommand",
        "replay @/r.csv | --out",
        "replay @/none.csv --out @/out | no such file",
        "replay @ --out @/out | is a folder",
        "replay @/r.csv --out @/r.csv | must be a folder",
        "replay @/r.csv --out @/out --layout @/r.csv | node,x,y",
        "replay @/r.csv --out @/out --radio lora | no radio profile 'lora'",
        "replay @/r.csv --out @/out --scheme best | --scheme",
        "replay @/r.csv --out @/out --loss 1 | --loss",
        "replay @/r.csv --out @/out --window 0 | --window",
        "replay @/r.csv --out @/out --channels rain | 'rain'",
        "replay @/r.csv --out @/out --columns a,b,c | time and node",
        "replay @/r.csv --out @/out --tolerance t=-1 | positive",
        "replay @/r.csv --out @/out --limit t=2 | not like",
        "replay @/r.csv --out @/out --limit rain>2 | no channel 'rain'"
      })
  void badUsageOrInputGivesStatusTwoAndOneLineAndLeavesEarlierResults(
      String arguments, String cause) throws IOException {
    Files.writeString(folder.resolve("r.csv"), "time,node,t\n0,a,1\n60,a,2\n");
    Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("flags.csv"), "earlier");

    assertThat(run(arguments)).isEqualTo(2);

    assertThat(err.toString()).hasLineCount(1).contains(cause);
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      assertThat(files.toList())
          .singleElement()
          .satisfies(file -> assertThat(file).hasContent("earlier"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "replay --help", "example -h"})
  void helpShowsExamples(String arguments) {
    assertThat(run(arguments)).isZero();
    assertThat(out.toString()).contains("Examples:", "--out out");
  }

  @Test
  void helpGroupsTheCommands() {
    assertThat(run("--help")).isZero();
    assertThat(out.toString())
        .containsSubsequence(
            "Try:",
            "  demo",
            "Deploy:",
            "  provision",
            "Operate:",
            "  status",
            "Research:",
            "  rules");
  }

  @Test
  void anOperatorsCommandSaysWhatIsMissing() throws IOException {
    Files.writeString(folder.resolve("site.toml"), SiteReader.example());
    assertThat(run("provision @/site.toml")).isZero();

    assertThat(run("export @/config/gateway.properties")).isEqualTo(2);
    assertThat(run("alert test @/config/gateway.properties")).isEqualTo(2);
    assertThat(err.toString()).containsSubsequence("has not run yet", "no [webhooks.NAME]");
  }

  @Test
  void anOperatorsCommandNamesWhereItLookedWhichIsNotTheUsersHome() {
    assumeThat(Path.of("/etc/motewatch")).as("an installed gateway").doesNotExist();

    assertThat(run("status")).isEqualTo(2);
    assertThat(err.toString())
        .contains("name the gateway's file", "target/.local/state/motewatch/gateway.properties");
  }

  private String firstLine(String file) throws IOException {
    return Files.readAllLines(folder.resolve("out").resolve(file)).get(0);
  }

  /** An @ at the start of a word stands for the test's folder. */
  private int run(String arguments) {
    return Commands.run(arguments, folder, out, err);
  }
}
