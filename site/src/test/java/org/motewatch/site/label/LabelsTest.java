package org.motewatch.site.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.time.Micros;
import org.motewatch.site.text.Conventions;

class LabelsTest {
  private static final long NOON = Micros.of(Instant.parse("2026-05-31T12:00:00Z"));

  @TempDir Path folder;

  @Test
  void aRowMayLabelOneReading() throws IOException {
    assertThat(
            read(
                """
                time,node,label,kind,incident
                2026-05-31T12:00:00Z,7,fault,stuck,60
                2026-05-31T12:00:00Z,7,fault,stuck,60
                2026-05-31T12:00:00Z,8,ignore,natural,0
                """))
        .containsExactly(
            new Label("7", "", NOON, NOON, "fault", "60"),
            new Label("8", "", NOON, NOON, "ignore", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "node,channel,start,end,label\nshed,temperature,2026-05-31T12:00Z,2026-05-31T13:00Z,fault\n",
        "My notes\n\nSensor;From;To;Verdict;Variable;Remark\nshed;31.05.2026 14:00;31.05.2026 15:00;Broken;Temp (°C);wet\n;;;;;\n",
        "date\tstart\tend\tdevice\tchannel\tkind\n5/31/2026\t2:00 PM\t3:00 PM\tshed\ttemp\tstuck\n",
        "start date,start time,end date,end time,node,channel,label\n2026-05-31,14:00,2026-05-31,15:00,shed,temp,fault\n",
        "{\"node\":\"shed\",\"channel\":\"temp\",\"from\":1780228800,\"to\":1780232400,\"label\":\"fault\"}\n"
      })
  void eachFormOfASpanGivesTheSameLabel(String text) throws IOException {
    assertThat(read(text))
        .containsExactly(new Label("shed", "temperature", NOON, NOON + HOUR, "fault", ""));
  }

  @Test
  void anEndWithNoTimeOfDayIncludesThatDayAndNoEndMeansOneReading() throws IOException {
    long midnight = NOON - 14 * HOUR;

    assertThat(
            read(
                "nodes,start,end,label\na;b,2026-05-31,2026-05-31,event\nc,2026-05-31 14:00,,ok\n"))
        .containsExactly(
            new Label("a", "", midnight, midnight + DAY - 1, "event", ""),
            new Label("b", "", midnight, midnight + DAY - 1, "event", ""),
            new Label("c", "", NOON, NOON, "ordinary", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node,start,end~a,1,2 | need the header",
        "node,time,label~a,soon,fault | line 2: the time 'soon'",
        "node,time,label~a,1,anomaly | line 2: the label 'anomaly'",
        "node,time,label~,1,fault | line 2: it names no node",
        "node,from,to,label~a,2,1,fault | line 2: it ends before",
        "node,time,label~a,01/02/2026,fault | --date-order"
      })
  void aMistakeIsNamed(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('~', '\n'))).hasMessageContaining(message);
  }

  @Test
  void aFileInAnEncodingThatJavaLacksIsRefused() throws IOException {
    Path file = Files.write(folder.resolve("odd.csv"), new byte[] {-2, -1, 0, 0, -1, 0, 0, 0});

    assertThatThrownBy(() -> Labels.read(file, folder))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("save it as UTF-8");
  }

  private List<Label> read(String text) throws IOException {
    return Labels.read(
        Files.writeString(folder.resolve("labels.csv"), text),
        folder,
        new Conventions(
            Optional.of(ZoneId.of("Europe/Berlin")), Optional.empty(), Optional.empty()));
  }
}
