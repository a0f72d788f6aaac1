package org.motewatch.testbed.truth;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.table.Tables;

/** Holds the ranges and reasons of the public data sets against their readings. */
@Isolated
class BorneOutIT {
  private static final Path SHARED = Path.of(System.getProperty("motewatch.shared"));
  private static final String IBRL = "date,time,-,node,temperature,humidity,light,voltage";
  private static final String GSB =
      "node,-,-,-,-,-,-,time,temperature,surface_temperature,solar_radiation,humidity,"
          + "soil_moisture,watermark,rain,wind_speed,wind_direction";

  @TempDir Path scratch;

  /** The shares are those of docs/energy.md. */
  @ParameterizedTest
  @CsvSource({"ibrl-5-days, 0.01", "ibrl-9-motes, 0.015", "gsb-3-weeks, 0.07"})
  void rangesKeepNearTheirReadingsAndReasonsAreTrue(String file, double shareBeyondOneNotable)
      throws IOException {
    boolean indoors = file.startsWith("ibrl");
    Played played =
        Played.of(
            new Tables(
                List.of(SHARED.resolve("data").resolve(file + ".txt.gz")),
                List.of((indoors ? IBRL : GSB).split(",", -1)),
                List.of()),
            indoors
                ? Layout.read(SHARED.resolve("trials/ibrl-quiet/layout.csv"), scratch)
                : Layout.NONE,
            scratch);
    Strays strays = new Strays(played);
    Reasons reasons = new Reasons(played);

    assertThat(strays.beyond(3)).isEmpty();
    assertThat((double) strays.beyond(1).size() / strays.all().size())
        .isLessThan(shareBeyondOneNotable);
    assertThat(strays.impossible()).isEmpty();
    assertThat(played.unenclosed()).isEmpty();
    assertThat(reasons.checked()).isNotEmpty();
    assertThat(reasons.untrue()).isEmpty();
  }
}
