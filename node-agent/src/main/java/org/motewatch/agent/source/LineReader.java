package org.motewatch.agent.source;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.sensor.Numbers;

/** Lines of {@code node,channel,value}. */
public record LineReader(Channels channels, Source.Sink sink) {
  private static final Pattern SEPARATOR = Pattern.compile("[,;\\t]");

  /** Spaces and quotes around a cell, and the mark with which some programs begin their output. */
  private static final Pattern WRAPPING = Pattern.compile("^[\\s\"\\uFEFF]+|(?<![\\s\"])[\\s\"]+$");

  /** False if it held no reading. */
  public boolean read(String line) {
    List<String> cells =
        Stream.of(SEPARATOR.split(line))
            .map(cell -> WRAPPING.matcher(cell).replaceAll(""))
            .toList();
    double value = cells.size() == 3 ? Numbers.parse(cells.get(2)) : Double.NaN;
    if (Double.isNaN(value)) {
      sink.skipped(cells.size() == 3 ? Skip.NO_NUMBER : Skip.MALFORMED);
      return false;
    }
    channels
        .take(cells.get(1))
        .ifPresent(
            channel -> sink.heard(new Message.Values(cells.get(0), Map.of(channel, value), "")));
    return true;
  }
}
