package org.motewatch.gateway.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Inserts many rows with each statement, which is several times as fast as one with each. */
final class Rows {
  private static final int ROWS_A_STATEMENT = 32;

  private final Database db;
  private final String insertOne;
  private final String insertMany;
  private final int columns;
  private final @Nullable Object[] values;
  private int filled;

  /** {@code insert} is the statement up to its VALUES. */
  Rows(Database db, String insert, int columns) {
    this(db, insert, columns, "");
  }

  /** {@code onConflict} is the statement after its VALUES. */
  Rows(Database db, String insert, int columns, String onConflict) {
    String row = "(?" + ", ?".repeat(columns - 1) + ")";
    this.db = db;
    this.insertOne = insert + " VALUES " + row + onConflict;
    this.insertMany =
        insert + " VALUES " + row + (", " + row).repeat(ROWS_A_STATEMENT - 1) + onConflict;
    this.columns = columns;
    this.values = new Object[ROWS_A_STATEMENT * columns];
  }

  /** Inserts the rows that {@code source} gives to {@link #add}. */
  void insert(Runnable source) {
    filled = 0;
    source.run();
    for (int first = 0; first < filled; first += columns) {
      db.update(insertOne, Arrays.copyOfRange(values, first, first + columns));
    }
  }

  void add(@Nullable Object... row) {
    System.arraycopy(row, 0, values, filled, columns);
    filled += columns;
    if (filled == values.length) {
      db.update(insertMany, values);
      filled = 0;
    }
  }
}
