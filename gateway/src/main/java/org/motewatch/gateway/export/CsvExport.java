package org.motewatch.gateway.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.ChannelVerdicts;

/** One of the tables of flags, incidents and ranges, written row by row. */
public final class CsvExport implements Closeable {
  private final CsvWriter csv;

  private CsvExport(Path file, String... header) throws IOException {
    this.csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
    csv.writeRecord(header);
  }

  public static CsvExport flags(Path file) throws IOException {
    return new CsvExport(
        file, "time", "node", "channel", "value", "verdict", "kind", "incident", "decided");
  }

  public static CsvExport incidents(Path file) throws IOException {
    return new CsvExport(
        file,
        "incident",
        "verdict",
        "kind",
        "nodes",
        "channels",
        "start",
        "end",
        "decided",
        "confidence",
        "reason");
  }

  public static CsvExport ranges(Path file) throws IOException {
    return new CsvExport(file, "node", "channel", "from", "to", "low", "high", "slope", "status");
  }

  public void write(long time, double value, ChannelVerdicts.Flag flag) {
    Finding finding = flag.incident().finding();
    csv.writeRecord(
        Cells.time(time),
        Cells.text(flag.span().node()),
        Cells.text(flag.span().channel()),
        Cells.number(value),
        finding.verdict().toString(),
        finding.kind().toString(),
        Long.toString(flag.incident().id()),
        Cells.time(Math.max(time, flag.decided())));
  }

  public void write(News.Incident incident) {
    Finding finding = incident.finding();
    csv.writeRecord(
        Long.toString(incident.id()),
        finding.verdict().toString(),
        finding.kind().toString(),
        Cells.text(String.join(";", finding.nodes())),
        Cells.text(String.join(";", finding.channels())),
        Cells.time(finding.start()),
        Cells.time(finding.end()),
        Cells.time(incident.decided()),
        Cells.number(Math.rint(100 * finding.confidence()) / 100),
        Cells.text(finding.reason()));
  }

  public void write(News.Enclosure range) {
    csv.writeRecord(
        Cells.text(range.node()),
        Cells.text(range.channel()),
        Cells.time(range.from()),
        Cells.time(range.to()),
        Cells.number(range.low()),
        Cells.number(range.high()),
        Cells.number(range.slope()),
        range.status().toString());
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }
}
