package org.motewatch.testbed.replay;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.motewatch.gateway.export.CsvExport;
import org.motewatch.gateway.views.ChannelVerdicts;
import org.motewatch.gateway.views.History;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Row;

/** The gateway never saw the readings, so its verdicts are joined to them here. */
final class Flags {
  private final Readings readings;

  /** By node, and then by channel. */
  private final ChannelVerdicts[][] verdicts;

  /** Takes all that it needs of the history now, so that another thread may write. */
  Flags(Readings readings, History history) {
    this.readings = readings;
    this.verdicts =
        readings.nodes().stream()
            .map(
                node ->
                    readings.channels().stream()
                        .map(
                            channel ->
                                history.verdicts(
                                    node, channel.name(), readings.first(), readings.last()))
                        .toArray(ChannelVerdicts[]::new))
            .toArray(ChannelVerdicts[][]::new);
  }

  void write(Path file) {
    try (CsvExport flags = CsvExport.flags(file)) {
      readings.forEach(row -> write(row, flags));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(Row row, CsvExport flags) {
    for (int c = 0; c < row.values().length; c++) {
      double value = row.values()[c];
      ChannelVerdicts.Flag flag =
          Double.isNaN(value) ? null : verdicts[row.node()][c].at(row.time(), value);
      if (flag != null) {
        flags.write(row.time(), value, flag);
      }
    }
  }
}
