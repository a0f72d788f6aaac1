package org.motewatch.agent.sensor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.motewatch.profiles.port.Line;
import org.motewatch.profiles.port.PortName;

/** The lines of a serial port or of a running command. One thread reads, and any may close. */
public final class TextLines implements Closeable {
  private static final int LONGEST_LINE = 4096;
  private static final int USUAL_BAUD = 9600;

  /** Opens them anew. */
  public interface Opener {
    TextLines open() throws IOException;
  }

  private final Line line;

  private TextLines(Line line) {
    this.line = line;
  }

  public static Opener onPort(PortName port) {
    return () -> new TextLines(port.open(USUAL_BAUD));
  }

  /** The words go to the program as they are, with no shell in between. */
  public static Opener ofCommand(List<String> words, Path folder) {
    return () ->
        new TextLines(
            new CommandLine(
                new ProcessBuilder(words)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()));
  }

  /**
   * Hands on each whole line that is not empty, until there can be no more.
   *
   * @return why that is
   */
  public String forEach(Consumer<String> reader, Runnable onOverlong) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Runnable hand =
        () -> {
          if (text.size() == LONGEST_LINE) {
            onOverlong.run();
          } else if (text.size() > 0) {
            reader.accept(text.toString(UTF_8));
          }
        };
    byte[] buffer = new byte[256];
    // A port may be opened in the middle of a line, whose rest could pass for a number.
    boolean whole = line instanceof CommandLine;
    try (line) {
      while (true) {
        int count = line.read(buffer);
        whole |= count == 0 && text.size() == 0;
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n' || buffer[i] == '\r') {
            if (whole) {
              hand.run();
            }
            text.reset();
            whole = true;
          } else if (text.size() < LONGEST_LINE) {
            text.write(buffer[i]);
          }
        }
      }
    } catch (IOException e) {
      if (line instanceof CommandLine) {
        hand.run();
      }
      return String.valueOf(e.getMessage());
    }
  }

  @Override
  public void close() {
    line.close();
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
