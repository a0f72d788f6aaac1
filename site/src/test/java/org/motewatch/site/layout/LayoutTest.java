package org.motewatch.site.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.profiles.InputException;

class LayoutTest {
  @TempDir Path folder;

  @Test
  void theGatewayStandsAtTheCentreOfTheBoundingBox() throws IOException {
    Layout layout = read("node,x,y,zone\na,0,0,north\nb,1,1,north\nc,10,4,\nd,,,south\n");

    assertThat(layout.gateway()).isEqualTo(new Place(5, 2, ""));
    assertThat(layout.of("a").zone()).isEqualTo("north");
    assertThat(layout.of("d")).isEqualTo(new Place(Double.NaN, Double.NaN, "south"));
  }

  @Test
  void aRowMayPlaceTheGateway() throws IOException {
    Layout layout = read("Y;X;Node\n1,5;2;Gateway\n3;4;a\n");

    assertThat(layout)
        .isEqualTo(new Layout(Map.of("a", new Place(4, 3, "")), new Place(2, 1.5, "")));
  }

  @Test
  void numberedNodesMatchHoweverASpreadsheetSpeltThem() throws IOException {
    Layout layout =
        read("node,x,y\n7.0,1,1\n8,2,2\n1.10,3,3\n").speltAs(List.of("7", "008", "1.1"));

    assertThat(layout.nodes()).containsOnlyKeys("7", "008", "1.10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,1,2 | needs the header",
        "node,x,y | no nodes",
        "node,x,y/a,1,far | line 2: x and y must be numbers",
        "node,x,y/a,1,5,2,5 | line 2 has more fields",
        "node,x,y/a,1,2/a,3,4 | line 3: node a already has another place"
      })
  void aMistakeIsNamed(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('/', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private Layout read(String text) throws IOException {
    return Layout.read(Files.writeString(folder.resolve("layout.csv"), text), folder);
  }
}
