package org.motewatch.site.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.InputException;
import org.mozilla.universalchardet.ReaderFactory;

/** A table in a text file, plain or gzipped, with commas, semicolons, tabs or spaces. */
public final class Delimited implements Closeable {
  private static final int LONGEST_LINE = 1 << 16;
  private static final int SAMPLED_LINES = 20;

  private final Path name;
  private final char separator;
  private final CsvReader<CsvRecord> csv;
  private final Iterator<CsvRecord> records;
  private final Deque<CsvRecord> ahead = new ArrayDeque<>();
  private List<String> cells = List.of();
  private long line;

  /** A gzipped file, or a pipe, is first unpacked into {@code scratch}. */
  public static Delimited open(Path file, Path scratch) {
    try {
      return new Delimited(file, plain(file, scratch));
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  private Delimited(Path name, Path plain) throws IOException {
    this.name = name;
    BufferedReader text = ReaderFactory.createBufferedReader(plain.toFile(), UTF_8);
    text.mark(LONGEST_LINE);
    char[] start = new char[LONGEST_LINE];
    String sample = new String(start, 0, Math.max(0, text.read(start)));
    text.reset();
    if (sample.indexOf('\0') >= 0) {
      text.close();
      throw problem("it is not a text file");
    }
    this.separator = separatorOf(sample);
    this.csv =
        CsvReader.builder()
            .fieldSeparator(separator)
            .commentStrategy(CommentStrategy.SKIP)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .allowExtraCharsAfterClosingQuote(true)
            .trimWhitespacesAroundQuotes(
                separator != ' ' && separator != '\t' && sample.contains(" \""))
            .maxBufferSize(LONGEST_LINE)
            .ofCsvRecord(text);
    this.records = csv.iterator();
  }

  /** Moves to the next row that has any text. */
  public boolean next() {
    while (lookAhead(1)) {
      CsvRecord record = ahead.remove();
      cells = record.getFields();
      line = record.getStartingLineNumber();
      if (width() > 0) {
        return true;
      }
    }
    return false;
  }

  /** A column's cells in the next rows, without moving to them. */
  public List<String> preview(int column, int rows) {
    lookAhead(rows);
    return ahead.stream()
        .filter(row -> column < row.getFieldCount())
        .map(row -> row.getField(column).strip())
        .toList();
  }

  private boolean lookAhead(int rows) {
    try {
      while (ahead.size() < rows && records.hasNext()) {
        ahead.add(records.next());
      }
      return !ahead.isEmpty();
    } catch (CsvParseException e) {
      throw problem(
          "a row after line "
              + line
              + " is longer than "
              + LONGEST_LINE
              + " characters, or a quote is never closed");
    } catch (UncheckedIOException e) {
      throw InputException.unreadable(name, Objects.requireNonNull(e.getCause()));
    }
  }

  public long line() {
    return line;
  }

  /** The number of cells in the row, empty ones included. */
  public int size() {
    return cells.size();
  }

  /** The number of cells up to the last that has any text. */
  public int width() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  public String cell(int column) {
    return column < cells.size() ? cells.get(column).strip() : "";
  }

  /** A cell that names something. */
  public String name(int column) {
    return Cells.plain(cell(column));
  }

  public List<String> names() {
    return IntStream.range(0, width()).mapToObj(this::name).toList();
  }

  /** Null if the cell is not a number. Where commas do not separate cells, they mark decimals. */
  public @Nullable BigDecimal number(String text) {
    try {
      return new BigDecimal(separator == ',' ? text : text.replace(',', '.'));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  public InputException problem(String what) {
    return new InputException(name + ": " + what);
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }

  private static Path plain(Path file, Path scratch) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder");
    }
    try (InputStream in =
        new BufferedInputStream(
            new FileInputStream(file.toRealPath(LinkOption.NOFOLLOW_LINKS).toFile()))) {
      in.mark(2);
      boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      in.reset();
      if (!gzipped && Files.isRegularFile(file)) {
        return file;
      }
      Path copy = Files.createTempFile(scratch, "table", ".txt");
      Files.copy(
          gzipped ? new GZIPInputStream(in, 1 << 16) : in,
          copy,
          StandardCopyOption.REPLACE_EXISTING);
      return copy;
    }
  }

  /** The first of the usual separators that most of the first lines hold. */
  private static char separatorOf(String sample) {
    List<String> lines =
        sample
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .limit(SAMPLED_LINES)
            .toList();
    for (char candidate : new char[] {'\t', ';', ',', '|'}) {
      if (2 * lines.stream().filter(line -> line.indexOf(candidate) >= 0).count() > lines.size()) {
        return candidate;
      }
    }
    return ' ';
  }
}
