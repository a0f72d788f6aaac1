package org.motewatch.site.text;

import java.text.Normalizer;
import java.util.List;
import java.util.stream.IntStream;
import org.motewatch.gateway.views.Cells;

/** One row of a file. Its cells have no spaces or NULs around them. */
public final class Line {
  public static final Line NONE = of(0, List.of());

  private static final int BYTES_PER_OBJECT = 48;

  private final long number;
  private final String[] cells;
  private final boolean comment;
  private final String flaw;

  Line(long number, String[] cells, boolean comment, String flaw) {
    this.number = number;
    this.cells = cells;
    this.comment = comment;
    this.flaw = flaw;
  }

  static Line of(long number, List<String> cells) {
    return new Line(number, trimmed(cells), false, "");
  }

  static Line ofComment(long number, List<String> cells) {
    return new Line(number, trimmed(cells), true, "");
  }

  static Line flawed(long number, String flaw) {
    return new Line(number, new String[0], false, flaw);
  }

  /** Of the line on which it starts. */
  public long number() {
    return number;
  }

  public boolean comment() {
    return comment;
  }

  /** Why it could not be split into cells; empty if it could. */
  public String flaw() {
    return flaw;
  }

  public List<String> cells() {
    return List.of(cells);
  }

  /** The number of cells, empty ones included. */
  public int size() {
    return cells.length;
  }

  /** The number of cells up to the last that has any text. */
  public int width() {
    int width = cells.length;
    while (width > 0 && cells[width - 1].isEmpty()) {
      width--;
    }
    return width;
  }

  /** Empty for a column that the row does not have. */
  public String cell(int column) {
    return column >= 0 && column < cells.length ? cells[column] : "";
  }

  /** A cell that names something. */
  public String name(int column) {
    return nameOf(cell(column));
  }

  public List<String> names() {
    return IntStream.range(0, width()).mapToObj(this::name).toList();
  }

  /** One spelling for names that look the same, however their accents and spaces are encoded. */
  public static String nameOf(String text) {
    return Cells.plain(
        Normalizer.normalize(text, Normalizer.Form.NFC)
            .replace('\u00A0', ' ')
            .replace("\uFEFF", "")
            .strip());
  }

  /** Roughly the bytes that it takes in memory. */
  long weight() {
    long bytes = BYTES_PER_OBJECT;
    for (String cell : cells) {
      bytes += BYTES_PER_OBJECT + cell.length();
    }
    return bytes;
  }

  private static String[] trimmed(List<String> cells) {
    String[] trimmed = new String[cells.size()];
    for (int column = 0; column < trimmed.length; column++) {
      trimmed[column] = cells.get(column).trim();
    }
    return trimmed;
  }
}
