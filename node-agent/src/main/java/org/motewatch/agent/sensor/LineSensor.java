package org.motewatch.agent.sensor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Line;
import org.motewatch.profiles.port.PortName;

/**
 * Lines from a serial port or a command: the channels' values in order, or as {@code name=value}. A
 * read gives the latest line. A command may print one line and end, or keep printing.
 */
final class LineSensor implements Sensor {
  private static final int LONGEST_LINE = 4096;
  private static final int USUAL_BAUD = 9600;
  private static final long PATIENCE_SECONDS = 120;
  private static final Pattern SEPARATOR = Pattern.compile("\\s*[,;]\\s*|\\s+");

  private interface Opener {
    Line open() throws IOException;
  }

  private final Opener opener;
  private final List<String> channels;
  private final double[] latest;
  private @Nullable Line line;
  private String problem = "";
  private boolean fresh;

  private LineSensor(Opener opener, List<String> channels) {
    this.opener = opener;
    this.channels = channels;
    this.latest = new double[channels.size()];
    Arrays.fill(latest, Double.NaN);
  }

  static LineSensor onPort(PortName port, List<String> channels) {
    return new LineSensor(() -> port.open(USUAL_BAUD), channels);
  }

  /** The words go to the program as they are, with no shell in between. */
  static LineSensor ofCommand(List<String> words, Path folder, List<String> channels) {
    return new LineSensor(
        () ->
            new CommandLine(
                new ProcessBuilder(words)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()),
        channels);
  }

  @Override
  public synchronized double[] read() throws IOException, InterruptedException {
    if (line == null && !fresh) {
      Line opened = opener.open();
      line = opened;
      Daemons.thread("lines", () -> listen(opened)).start();
    }
    long giveUp = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!fresh && line != null && System.nanoTime() - giveUp < 0) {
      TimeUnit.NANOSECONDS.timedWait(this, giveUp - System.nanoTime());
    }
    if (!fresh) {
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

  private void listen(Line opened) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    byte[] buffer = new byte[256];
    // A port may be opened in the middle of a line, whose rest could pass for a number.
    boolean whole = opened instanceof CommandLine;
    try (opened) {
      while (true) {
        int count = opened.read(buffer);
        whole |= count == 0 && text.size() == 0;
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n' || buffer[i] == '\r') {
            take(whole && text.size() < LONGEST_LINE ? text.toString(UTF_8) : "");
            text.reset();
            whole = true;
          } else if (text.size() < LONGEST_LINE) {
            text.write(buffer[i]);
          }
        }
      }
    } catch (IOException e) {
      ended(
          opened instanceof CommandLine ? text.toString(UTF_8) : "",
          String.valueOf(e.getMessage()));
    }
  }

  private synchronized void ended(String lastLine, String why) {
    take(lastLine);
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

  /** A running program's output. */
  private record CommandLine(Process process) implements Line {
    @Override
    public int read(byte[] buffer) throws IOException {
      int count = process.getInputStream().read(buffer);
      if (count < 0) {
        throw new EOFException("the command ended without a line of its values");
      }
      return count;
    }

    @Override
    public void write(byte[] bytes) throws IOException {
      process.getOutputStream().write(bytes);
    }

    @Override
    public void close() {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
