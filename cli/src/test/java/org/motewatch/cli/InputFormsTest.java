package org.motewatch.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.gateway.core.state.DewPoint;
import org.motewatch.gateway.views.Cells;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.replay.Replay;

/** One small site, written in each form that people have, and replayed. */
class InputFormsTest {
  private static final List<String> NODES = List.of("attic", "barn", "hall", "shed", "stall");
  private static final List<Sample> SAMPLES = samples();
  private static List<String> cleanIncidents;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private record Sample(Instant time, String node, double temperature, double humidity) {
    String local(String pattern, String zone) {
      return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time.atZone(ZoneId.of(zone)));
    }
  }

  /** Writes its files, and gives the arguments that name them. */
  private interface Form {
    List<String> write(InputFormsTest test) throws IOException;
  }

  @BeforeAll
  static void replayTheCleanFile(@TempDir Path folder) throws IOException {
    InputFormsTest test = new InputFormsTest();
    test.folder = folder;
    cleanIncidents = test.incidents(test.file("readings.csv", clean()));

    assertThat(cleanIncidents)
        .extracting(line -> line.replaceFirst("\\d+,(.*?),2026.*", "$1"))
        .containsExactly(
            "fault,spike,barn,temperature",
            "fault,offset,hall,temperature",
            "event,local,shed,temperature;humidity");
  }

  static Stream<Named<Form>> forms() {
    return Stream.of(
        form(
            "a row for each value",
            "time,node,channel,value",
            s ->
                line(
                    "%1$s,%2$s,temperature,%3$s\n%1$s,%2$s,humidity,%4$s",
                    s.time, s.node, s.temperature, s.humidity)),
        form(
            "tabs, synonyms and Unix milliseconds",
            "Device_ID\tTemp (°C)\tRemarks\tRH\tTIMESTAMP",
            s ->
                line(
                    "%s\t%s\tfine\t%s\t%d",
                    s.node, s.temperature, s.humidity, s.time.toEpochMilli())),
        form(
            "spaces and Unix seconds",
            "# a note\nts mote temp rh",
            s -> line("%d %s %s %s", s.time.getEpochSecond(), s.node, s.temperature, s.humidity)),
        form(
            "JSON Lines",
            "",
            s ->
                line(
                    "{\"time\":\"%s\",\"sensor\":\"%s\",\"temp\":%s,\"rh\":%s}",
                    s.time, s.node, s.temperature, s.humidity)),
        form(
            "month first in New York",
            "date,time,station,temperature,humidity",
            s ->
                line(
                    "%s,%s,%s,%s",
                    s.local("M/d/yyyy,h:mm:ss a", "America/New_York"),
                    s.node,
                    s.temperature,
                    s.humidity),
            "--timezone",
            "America/New_York"),
        form(
            "InfluxDB",
            """
            #group,false,false,false,false,true,true,true
            #datatype,string,long,dateTime:RFC3339,double,string,string,string
            #default,_result,,,,,,
            ,result,table,_time,_value,_field,_measurement,place""",
            s ->
                line(
                    ",,0,%1$s,%3$s,temperature,air,%2$s\n,,1,%1$s,%4$s,humidity,air,%2$s",
                    s.time, s.node, s.temperature, s.humidity)),
        Named.of("a German spreadsheet, as summer time ends", InputFormsTest::germanSpreadsheet),
        Named.of("UTF-16", test -> test.file("r.txt", ("\uFEFF" + clean()).getBytes(UTF_16LE))),
        Named.of("gzipped", test -> test.file("r.csv.gz", gzipped(clean().getBytes(UTF_8)))),
        Named.of(
            "repeated rows and a cut last line",
            test -> test.file("r.csv", clean() + clean() + "2026-10-25T1")),
        Named.of("a column for each node", InputFormsTest::columnForEachNode),
        Named.of(
            "a file for each node",
            test ->
                test.fileForEachNode(
                    ".csv",
                    node -> "time,temperature,humidity",
                    s -> line("%s,%s,%s", s.time, s.temperature, s.humidity))),
        Named.of(
            "TOA5",
            test ->
                test.fileForEachNode(
                    "_Table1.dat",
                    node ->
                        "\"TOA5\",\""
                            + node
                            + "\",\"CR1000\"\n\"TIMESTAMP\",\"RECORD\",\"AirTC_Avg\",\"RH\"\n\"TS\",\"RN\",\"Deg C\",\"%\"\n\"\",\"\",\"Avg\",\"Smp\"",
                    s ->
                        line(
                            "\"%s\",1,%s,%s",
                            s.local("yyyy-MM-dd HH:mm:ss", "UTC"), s.temperature, s.humidity))),
        Named.of("Home Assistant", test -> test.file("history.csv", history(SAMPLES))));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void eachFormGivesTheSameIncidents(Form form) throws IOException {
    assertThat(incidents(form.write(this))).isEqualTo(cleanIncidents);
  }

  @Test
  void standardInputGivesTheSameIncidents() throws IOException {
    InputStream real = System.in;
    System.setIn(new ByteArrayInputStream(gzipped(clean().getBytes(UTF_8))));
    try {
      assertThat(incidents(List.of("-"))).isEqualTo(cleanIncidents);
    } finally {
      System.setIn(real);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Temperature (°F)", "temp"})
  void fahrenheitGivesTheSameIncidentsInItsOwnUnit(String heading) throws IOException {
    String text =
        table(
            "time,node," + heading + ",humidity",
            SAMPLES,
            s -> line("%s,%s,%.3f,%s", s.time, s.node, 32 + 1.8 * s.temperature, s.humidity));

    assertThat(incidents(file("r.csv", text)).stream().map(InputFormsTest::withoutReason))
        .containsExactlyElementsOf(
            cleanIncidents.stream().map(InputFormsTest::withoutReason).toList());
    assertThat(folder.resolve("out/incidents.csv")).content().contains("read 185 F");
    assertThat(out.toString()).contains("within 0.45 F");
    assertThat(out.toString().contains("temperature is in F, by its values"))
        .isEqualTo(heading.equals("temp"));
  }

  @Test
  void aHeldValueIsNoEvidenceOfAStuckSensor() throws IOException {
    Instant from = SAMPLES.get(500).time;
    List<Sample> frozen =
        SAMPLES.stream()
            .map(
                s ->
                    s.node.equals("attic")
                            && s.time.isAfter(from)
                            && s.time.isBefore(from.plusSeconds(7200))
                        ? new Sample(s.time, s.node, SAMPLES.get(500).temperature, s.humidity)
                        : s)
            .toList();

    assertThat(incidents(file("r.csv", clean(frozen))))
        .anyMatch(line -> line.contains("stuck,attic"));
    assertThat(incidents(file("history.csv", history(frozen))))
        .noneMatch(line -> line.contains("attic"));
  }

  @Test
  void optionsMayCallAChannelByAnyOfItsNames() throws IOException {
    List<String> arguments = new ArrayList<>(file("r.csv", clean()));
    arguments.addAll(
        List.of("--channels", "TEMP", "--tolerance", "Temp=0.5", "--limit", "air_temperature>80"));

    assertThat(incidents(arguments)).anyMatch(line -> line.contains("limit,barn,temperature"));
    assertThat(out.toString()).contains("temperature (within 0.5 C)\n");
  }

  @Test
  void aRunSaysFirstWhatItUnderstood() throws IOException {
    incidents(
        file(
            "r.csv",
            """
            Date;Time;Mote;Temp (°F);Note
            13/01/2026;10:00;a;68,5;ok
            13/01/2026;10:01;a;68,6;ok
            13/01/2026;10:01;a;68,6;ok
            13/01/2026;10:02;a;68,7;ok
            13/01/2026;late;a;1;ok
            01/01/1970;00:00;a;1;ok
            """));

    assertThat(out.toString())
        .startsWith(
            """
            Read      3 rows from 1 node, every 60 s, 2026-01-13T10:00:00Z to 2026-01-13T10:02:00Z
            Shape     a column for each channel
            Nodes     a
            Channels  temperature from Temp (within 0.45 F)
            Assumed   times with no offset are taken as UTC; --timezone says otherwise
            Assumed   dates are in the order dmy
            Left out  text: Note
            Skipped   3 rows: 1 with no usable time, 1 repeated, 1 dated far from the rest
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"=cmd()", "<b>", "Küche 1", "温室", "a;=cmd()", "'@x", "say \"a\", b"})
  void aNameComesThroughEveryOutputAsText(String name) throws IOException {
    String cell = '"' + Cells.text(name).replace("\"", "\"\"") + '"';
    incidents(file("r.csv", clean().replace("barn", cell)));

    assertThat(out.toString()).contains(name);
    for (String file : Replay.FILES) {
      assertThat(folder.resolve("out").resolve(file))
          .content(UTF_8)
          .doesNotContainPattern(
              file.endsWith(".csv") ? "(^|[,;])\"?[=@]" : file.endsWith(".html") ? "<b>" : "\0");
    }
    try (Readings flags = Tables.of(folder.resolve("out/flags.csv")).read(folder, rows -> {})) {
      assertThat(flags.nodes()).contains(name);
    }
  }

  static Stream<Arguments> unusable() throws IOException {
    byte[] noise = new byte[1 << 16];
    new Random(1).nextBytes(noise);
    return Stream.of(
        refused("empty", new byte[0]),
        refused("not a text file", noise),
        refused("not a text file", gzipped(new byte[8 << 20])),
        refused("workbook", "PK\3\4"),
        refused("cut short", Arrays.copyOf(gzipped(clean().getBytes(UTF_8)), 2000)),
        refused("a line of more than", "x".repeat(5 << 20)),
        refused("1048576 characters", "time,node,t\n0,a,1\n0,a," + "1".repeat(2 << 20)),
        refused("16384 columns", "time,node" + ",t".repeat(20_000) + "\n"),
        refused("--channels", numbered("time,node", ",c%d", 40) + "\n0,a" + ",1".repeat(40)),
        refused("65535 nodes", numbered("time,node,t", "\n0,n%d,1", 66_000)),
        refused("deeper than 32", "{\"a\":".repeat(100_000)),
        refused("no usable rows", "time,node,t" + "\nnever,a,1".repeat(20_000)),
        refused("other values", numbered("time,node,t", "\n0,a,%d", 100)),
        refused(
            "windows", numbered(numbered("time,node,t", "\n1%09d,a,1", 50), "\n2%09d,a,1", 50)));
  }

  @ParameterizedTest
  @MethodSource("unusable")
  void whatCannotBeUsedGetsStatusTwoAndOneLineAndLeavesEarlierResults(String cause, byte[] content)
      throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("flags.csv"), "earlier");

    assertThat(replay(file("r.csv", content))).isEqualTo(2);

    assertThat(err.toString()).hasLineCount(1).contains(cause);
    try (Stream<Path> left = Files.list(folder.resolve("out"))) {
      assertThat(left).singleElement().satisfies(file -> assertThat(file).hasContent("earlier"));
    }
  }

  /** A day in which summer time ends in Europe, with a spike, an offset and a heater. */
  private static List<Sample> samples() {
    Random random = new Random(1);
    List<Sample> samples = new ArrayList<>();
    for (int step = 0; step < 720; step++) {
      for (String node : NODES) {
        double air =
            18 + NODES.indexOf(node) + Math.sin(step / 115.0) + 0.03 * random.nextGaussian();
        air += node.equals("shed") && step > 600 ? 6 * (1 - Math.exp((600 - step) / 10.0)) : 0;
        double read =
            node.equals("barn") && step == 300
                ? 85
                : air + (node.equals("hall") && step >= 450 ? 5 : 0);
        samples.add(
            new Sample(
                Instant.parse("2026-10-24T12:00:00Z").plusSeconds(120L * step),
                node,
                Math.rint(100 * read) / 100,
                Math.rint(100 * DewPoint.humidity(air, 8) + 10 * random.nextGaussian()) / 100));
      }
    }
    return samples;
  }

  private static String clean() {
    return clean(SAMPLES);
  }

  private static String clean(List<Sample> samples) {
    return table(
        "time,node,temperature,humidity",
        samples,
        s -> line("%s,%s,%s,%s", s.time, s.node, s.temperature, s.humidity));
  }

  /** Only the changes, one entity after another. */
  private static String history(List<Sample> samples) {
    Map<String, StringBuilder> entities = new TreeMap<>(Comparator.reverseOrder());
    Map<String, Double> states = new HashMap<>();
    for (Sample s : samples) {
      Map.of("temperature", s.temperature, "humidity", s.humidity)
          .forEach(
              (channel, value) -> {
                String entity = "sensor." + s.node + "_" + channel;
                if (!value.equals(states.put(entity, value))) {
                  entities
                      .computeIfAbsent(entity, any -> new StringBuilder())
                      .append(line("%s,%s,%s\n", entity, value, s.time));
                }
              });
    }
    return "entity_id,state,last_changed\n" + String.join("", entities.values());
  }

  private List<String> germanSpreadsheet() throws IOException {
    String text =
        table(
            "Messwerte für Küche und Gewächshaus\n\nDatum;Uhrzeit;Sensor;Temperatur (°C);Luftfeuchtigkeit (%)",
            SAMPLES,
            s ->
                s.local("dd.MM.yyyy;HH:mm", "Europe/Berlin")
                    + line(";\"%s\";%s;%s", s.node, s.temperature, s.humidity).replace('.', ','));
    byte[] saved =
        (text + ";;;;\n").replace("\n", "\r\n").getBytes(Charset.forName("windows-1252"));
    return List.of(file("r.csv", saved).get(0), "--timezone", "europe/berlin");
  }

  private List<String> columnForEachNode() throws IOException {
    List<String> files = new ArrayList<>();
    for (String channel : List.of("temperature", "humidity")) {
      StringBuilder text = new StringBuilder("time," + String.join(",", NODES));
      for (Sample s : SAMPLES) {
        text.append(s.node.equals(NODES.get(0)) ? "\n" + s.time : "")
            .append(',')
            .append(channel.equals("humidity") ? s.humidity : s.temperature);
      }
      files.addAll(file(channel + ".csv", text.toString()));
    }
    return files;
  }

  private List<String> fileForEachNode(
      String ending, Function<String, String> header, Function<Sample, String> row)
      throws IOException {
    List<String> files = new ArrayList<>();
    for (Map.Entry<String, List<Sample>> node :
        SAMPLES.stream().collect(groupingBy(Sample::node, toList())).entrySet()) {
      files.addAll(
          file(node.getKey() + ending, table(header.apply(node.getKey()), node.getValue(), row)));
    }
    return files;
  }

  private static Named<Form> form(
      String name, String header, Function<Sample, String> row, String... options) {
    return Named.of(
        name,
        test ->
            Stream.concat(
                    test.file("r.txt", table(header, SAMPLES, row)).stream(), Stream.of(options))
                .toList());
  }

  private static String table(String header, List<Sample> samples, Function<Sample, String> row) {
    return samples.stream().map(row).collect(joining("\n", header + "\n", "\n"));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String line(String format, Object... cells) {
    return String.format(Locale.ROOT, format, cells);
  }

  private static String numbered(String start, String format, int count) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(joining("", start, ""));
  }

  private static String withoutReason(String incident) {
    return incident.replaceFirst("Z,[\\d.]+,.*", "");
  }

  private static Arguments refused(String cause, String content) {
    return refused(cause, content.getBytes(UTF_8));
  }

  private static Arguments refused(String cause, byte[] content) {
    return Arguments.of(cause, Named.of(content.length + " bytes", content));
  }

  private static byte[] gzipped(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream zip = new GZIPOutputStream(bytes)) {
      zip.write(content);
    }
    return bytes.toByteArray();
  }

  private List<String> file(String name, String text) throws IOException {
    return file(name, text.getBytes(UTF_8));
  }

  private List<String> file(String name, byte[] content) throws IOException {
    return List.of(Files.write(folder.resolve(name), content).toString());
  }

  private List<String> incidents(List<String> arguments) throws IOException {
    assertThat(replay(arguments)).as(err::toString).isZero();
    return Files.readAllLines(folder.resolve("out/incidents.csv")).stream().skip(1).toList();
  }

  private int replay(List<String> arguments) {
    return Motewatch.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(
            Stream.concat(
                    Stream.of("replay", "--out", folder.resolve("out").toString()),
                    arguments.stream())
                .toArray(String[]::new));
  }
}
