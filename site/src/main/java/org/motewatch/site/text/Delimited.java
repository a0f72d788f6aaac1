package org.motewatch.site.text;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.motewatch.profiles.InputException;

/** A cursor over the rows of a table in a text file: separated cells, or JSON objects. */
public final class Delimited implements Closeable {
  private static final int SAMPLED_CHARACTERS = 1 << 15;
  private static final int PREVIEWED_ROWS = 2_000;
  private static final int PREVIEWED_BYTES = 16 << 20;

  private static final int KEPT_COMMENTS = 8;

  private final TextFile file;
  private final LineSource source;
  private final boolean json;
  private final boolean spaced;
  private final ArrayDeque<Line> ahead = new ArrayDeque<>();
  private final Deque<Line> comments = new ArrayDeque<>();
  private Line previous = Line.NONE;
  private Line row = Line.NONE;

  public static Delimited open(Path file, Path scratch) {
    return open(TextFile.of(file, scratch));
  }

  public static Delimited open(TextFile file) {
    try {
      return new Delimited(file);
    } catch (IOException e) {
      throw InputException.unreadable(file.name(), e);
    }
  }

  private Delimited(TextFile file) throws IOException {
    this.file = file;
    BufferedReader text = file.open();
    text.mark(SAMPLED_CHARACTERS);
    char[] start = new char[SAMPLED_CHARACTERS];
    String sample = new String(start, 0, Math.max(0, text.read(start)));
    text.reset();
    this.json = JsonLines.isJson(sample);
    if (json) {
      this.source = new ReadAhead(JsonLines.open(file, text, sample));
      this.spaced = false;
    } else {
      Dialect dialect = Dialect.of(sample);
      this.source = new ReadAhead(new CsvLines(file, text, dialect));
      this.spaced = dialect.separator() == ' ';
    }
  }

  public TextFile file() {
    return file;
  }

  public boolean isJson() {
    return json;
  }

  /** Whether spaces separate the cells, so that a date and its time are two of them. */
  boolean isSpaced() {
    return spaced;
  }

  /** Moves to the next row that has any text and is no comment. */
  public boolean next() {
    if (!comments.isEmpty()) {
      comments.clear();
    }
    while (!ahead.isEmpty() || readAhead()) {
      Line line = ahead.remove();
      if (!line.comment()) {
        previous = row;
        row = line;
        return true;
      }
      comments.add(line);
      if (comments.size() > KEPT_COMMENTS) {
        comments.remove();
      }
    }
    return false;
  }

  /** Moves to a line of the {@link #upcoming} ones, which may be a comment. */
  void moveTo(Line line) {
    if (line.comment()) {
      while (!ahead.isEmpty() && !row.equals(line)) {
        previous = row;
        row = ahead.remove();
      }
      return;
    }
    boolean more = true;
    while (more && !row.equals(line)) {
      more = next();
    }
  }

  public Line row() {
    return row;
  }

  public Line previous() {
    return previous;
  }

  /** The last few comments between the previous row and this one. */
  public List<Line> comments() {
    return List.copyOf(comments);
  }

  /** Up to 2,000 of the next rows, without moving to them. */
  public List<Line> preview() {
    List<Line> rows = upcoming();
    rows.removeIf(line -> line.comment() || !line.flaw().isEmpty());
    return rows;
  }

  /** The same with the comments among them. */
  List<Line> upcoming() {
    long bytes = 0;
    if (ahead.size() < PREVIEWED_ROWS) {
      for (Line line : ahead) {
        bytes += line.weight();
      }
    }
    while (ahead.size() < PREVIEWED_ROWS && bytes < PREVIEWED_BYTES && readAhead()) {
      bytes += ahead.getLast().weight();
    }
    return new ArrayList<>(ahead);
  }

  /** Whether this is the last row, and no line break follows it. */
  public boolean isUnfinished() throws IOException {
    return ahead.isEmpty() && !readAhead() && !isJson() && !file.endsWithLineBreak();
  }

  public InputException problem(String what) {
    return file.problem(what);
  }

  public InputException problemInRow(String what) {
    return file.problem("line " + row.number() + ": " + what);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private boolean readAhead() {
    try {
      for (Line line = source.read(); line != null; line = source.read()) {
        if (line.width() > 0 || !line.flaw().isEmpty()) {
          return ahead.add(line);
        }
      }
      return false;
    } catch (IOException e) {
      throw InputException.unreadable(file.name(), e);
    } catch (UncheckedIOException e) {
      throw InputException.unreadable(file.name(), Objects.requireNonNull(e.getCause()));
    }
  }
}
