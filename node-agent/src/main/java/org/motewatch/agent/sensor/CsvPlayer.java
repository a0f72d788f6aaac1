package org.motewatch.agent.sensor;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.time.Micros;

/**
 * Plays a plain CSV file in the order of time: {@code time}, optionally {@code node}, and a column
 * for each channel. On a site with a fast clock each row comes at its own time.
 */
public final class CsvPlayer implements SampleSource {
  private final BufferedReader lines;
  private final String node;
  private final double speed;
  private final boolean followsClock;
  private final int timeColumn;
  private final int nodeColumn;
  private final int[] columns;
  private final int width;

  private double[] values = new double[0];
  private long time = Long.MIN_VALUE;
  private long firstTime;
  private long errors;

  public CsvPlayer(SensorSpec spec, Path base, String node, boolean followsClock) {
    Path file = base.resolve(spec.where().get(0));
    this.node = node;
    this.speed = spec.speed();
    this.followsClock = followsClock;
    List<String> header;
    try {
      this.lines = Files.newBufferedReader(file);
      header = cells(Objects.requireNonNullElse(lines.readLine(), "").replace("\uFEFF", ""));
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
    this.width = header.size();
    this.timeColumn = header.indexOf("time");
    this.nodeColumn = header.indexOf("node");
    this.columns = spec.channels().stream().mapToInt(header::indexOf).toArray();
    if (timeColumn < 0 || !header.containsAll(spec.channels())) {
      close();
      throw new InputException(
          file
              + ": its first line must name time and "
              + String.join(", ", spec.channels())
              + ", with commas between");
    }
    advance();
    firstTime = time;
    if (time == NEVER) {
      close();
      throw new InputException(file + ": it has no usable row for node " + node);
    }
  }

  @Override
  public long dueAt(Optional<Dating> dating) {
    if (time == NEVER || (followsClock && dating.isEmpty())) {
      return NEVER;
    }
    return followsClock
        ? dating.orElseThrow().tickAt(time)
        : SECOND + (long) ((double) (time - firstTime) / speed);
  }

  @Override
  public double[] fire() {
    double[] due = values;
    advance();
    return due;
  }

  @Override
  public long errors() {
    return errors;
  }

  @Override
  public void close() {
    try {
      lines.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void advance() {
    try {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        List<String> cells = cells(line);
        if (line.isBlank()
            || (cells.size() == width && nodeColumn >= 0 && !cells.get(nodeColumn).equals(node))) {
          continue;
        }
        long next = cells.size() == width ? timeOf(cells.get(timeColumn)) : Long.MIN_VALUE;
        if (next > time) {
          time = next;
          values =
              Arrays.stream(columns)
                  .mapToDouble(column -> Numbers.parse(cells.get(column)))
                  .toArray();
          return;
        }
        errors++;
      }
    } catch (IOException e) {
      errors++;
    }
    time = NEVER;
  }

  private static long timeOf(String text) {
    double seconds = Numbers.parse(text);
    try {
      return Double.isNaN(seconds)
          ? Micros.of(Instant.parse(text))
          : Math.round(seconds * (double) SECOND);
    } catch (DateTimeException e) {
      return Long.MIN_VALUE;
    }
  }

  private static List<String> cells(String line) {
    return Stream.of(line.split(",", -1)).map(String::strip).toList();
  }
}
