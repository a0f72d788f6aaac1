package org.motewatch.agent.sensor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneWireIT {
  @ParameterizedTest
  @CsvSource({"w1-slave, 5", "known-bad, 1"})
  void everyPublishedFileIsReadOrRejectedAsItsMeaningSays(String file, int count)
      throws IOException {
    List<String[]> rows =
        Files.readAllLines(
                Path.of(System.getProperty("motewatch.shared"), "vectors", file + ".tsv"))
            .stream()
            .map(line -> line.split("\t", -1))
            .filter(row -> row[1].contains("w1_slave"))
            .toList();
    assertThat(rows).hasSize(count);
    for (String[] row : rows) {
      String text = new String(HexFormat.ofDelimiter(" ").parseHex(row[0]), UTF_8);
      Matcher valid = Pattern.compile("valid ([\\d.]+) C").matcher(row[1]);
      if (valid.find()) {
        assertThat(OneWire.parse(text)).isEqualTo(Double.parseDouble(valid.group(1)));
      } else {
        assertThatThrownBy(() -> OneWire.parse(text)).as(row[1]).isInstanceOf(IOException.class);
      }
    }
  }
}
