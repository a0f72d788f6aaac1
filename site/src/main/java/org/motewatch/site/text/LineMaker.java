package org.motewatch.site.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Line} of each record that FastCSV parses, with no copy in between. */
final class LineMaker extends CsvCallbackHandler<Line> {
  /** As in {@code #3}, which is a name and no comment. */
  private static final Pattern NUMBERED = Pattern.compile("\\d{0,5}");

  private final Dialect dialect;
  private final String[] cells = new String[LineSource.MOST_COLUMNS];
  private int count;
  private long number;
  private boolean quoted;
  private @Nullable String comment;

  LineMaker(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Whether the last line had a cell in quotes. */
  boolean hadQuotes() {
    return quoted;
  }

  @Override
  protected RecordType getRecordType() {
    return comment != null ? RecordType.COMMENT : count == 0 ? RecordType.EMPTY : RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return count;
  }

  @Override
  protected void beginRecord(long startingLine) {
    number = startingLine;
    count = 0;
    quoted = false;
    comment = null;
  }

  @Override
  protected void addField(char[] text, int offset, int length, boolean inQuotes) {
    quoted |= inQuotes;
    if (count == cells.length) {
      throw new CsvParseException("too many columns");
    } else if (length > 0 || inQuotes || !dialect.aligned()) {
      cells[count++] = new String(text, offset, length).trim();
    }
  }

  @Override
  protected void setComment(char[] text, int offset, int length) {
    comment = new String(text, offset, length);
  }

  @Override
  protected void setEmpty() {
    count = 0;
  }

  @Override
  protected Line buildRecord() {
    if (comment != null) {
      return commentOrRow(comment);
    }
    // A table that was copied from a page may come with its code fence.
    boolean fence = count == 1 && cells[0].startsWith("```");
    // Arrays.copyOf would make the array by reflection.
    String[] own = new String[fence ? 0 : count];
    System.arraycopy(cells, 0, own, 0, own.length);
    return new Line(number, own, false, "");
  }

  private Line commentOrRow(String text) {
    List<String> parts = Dialect.split(text, dialect.separator());
    String first = parts.get(0);
    if (parts.size() > cells.length) {
      return Line.NONE;
    } else if (parts.size() > 1
        && NUMBERED.matcher(first).matches()
        && !(first.isEmpty() && Character.isWhitespace(dialect.separator()))) {
      return Line.of(number, split("#" + text));
    }
    return Line.ofComment(number, split(text.stripLeading()));
  }

  private List<String> split(String text) {
    return Dialect.split(text, dialect.separator()).stream()
        .filter(cell -> !cell.isEmpty() || !dialect.aligned())
        .toList();
  }
}
