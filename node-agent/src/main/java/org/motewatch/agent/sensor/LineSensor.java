package org.motewatch.agent.sensor;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.port.Daemons;

/**
 * Lines from a serial port or a command: the channels' values in order, or as {@code name=value}. A
 * read gives the latest line. A command may print one line and end, or keep printing.
 */
final class LineSensor implements Sensor {
  private static final long PATIENCE_SECONDS = 120;
  private static final Pattern SEPARATOR = Pattern.compile("\\s*[,;]\\s*|\\s+");

  private final TextLines.Opener opener;
  private final List<String> channels;
  private final double[] latest;
  private @Nullable TextLines line;
  private String problem = "";
  private boolean fresh;

  LineSensor(TextLines.Opener opener, List<String> channels) {
    this.opener = opener;
    this.channels = channels;
    this.latest = new double[channels.size()];
    Arrays.fill(latest, Double.NaN);
  }

  @Override
  public synchronized double[] read() throws IOException, InterruptedException {
    boolean opens = line == null && !fresh;
    if (opens) {
      TextLines opened = opener.open();
      line = opened;
      Daemons.thread("lines", () -> ended(opened.forEach(this::take, () -> {}))).start();
    }
    long giveUp = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!fresh && line != null && System.nanoTime() - giveUp < 0) {
      TimeUnit.NANOSECONDS.timedWait(this, giveUp - System.nanoTime());
    }
    if (!fresh && line == null && !opens) {
      // That was the end of the run whose line the last read took.
      return read();
    } else if (!fresh) {
      boolean hung = line != null;
      close();
      throw new IOException(hung ? "it has given no line with its values" : problem);
    }
    fresh = false;
    double[] values = latest.clone();
    Arrays.fill(latest, Double.NaN);
    return values;
  }

  @Override
  public synchronized void close() {
    if (line != null) {
      line.close();
    }
  }

  private synchronized void ended(String why) {
    problem = why;
    line = null;
    notifyAll();
  }

  /** Banners and other lines that do not fit are passed over. */
  private synchronized void take(String text) {
    String[] words = SEPARATOR.split(text.strip(), -1);
    boolean named = text.contains("=");
    for (int i = 0; i < words.length && (named || words.length == channels.size()); i++) {
      int equals = words[i].indexOf('=');
      int channel = named ? channels.indexOf(words[i].substring(0, Math.max(0, equals))) : i;
      double value = Numbers.parse(words[i].substring(equals + 1));
      if (channel >= 0 && !Double.isNaN(value)) {
        latest[channel] = value;
        fresh = true;
      }
    }
    notifyAll();
  }
}
