package org.motewatch.gateway.store;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Resources;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** One connection, for one thread at a time. Every method may throw {@link DatabaseException}. */
public final class Database implements AutoCloseable {
  /** Each schema-N.sql takes the database from version N - 1 to version N. */
  private static final int VERSION = 3;

  private static final int APPLICATION_ID = 0x4D574757;
  private static final int BUSY_MILLIS = 10_000;

  /** The least size of the log's index. */
  private static final long INDEX_BYTES = 32 << 10;

  /** With less than this free, a disk is as good as full. */
  private static final long LEAST_ROOM = 256 << 10;

  /** How a connection gets at its file. */
  private enum Access {
    SHARED(""),
    /** It needs no file for the log's index, which it keeps in memory, and locks others out. */
    ONE_PROCESS("?vfs=unix-excl"),
    /** It takes no lock, and ignores the log. */
    UNCHANGING("?immutable=1"),
    MEMORY("?mode=memory");

    final String query;

    Access(String query) {
      this.query = query;
    }
  }

  /** Makes something of the row that the results stand at. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path file;
  private final Access access;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  private Database(Path file, boolean create, Access access) {
    this.access = access;
    this.file = file;
    SQLiteConfig settings = new SQLiteConfig();
    settings.setBusyTimeout(BUSY_MILLIS);
    settings.enforceForeignKeys(true);
    settings.setGetGeneratedKeys(false);
    // The packaged service has no other place to write.
    settings.setTempStore(SQLiteConfig.TempStore.MEMORY);
    if (!create) {
      settings.resetOpenMode(SQLiteOpenMode.CREATE);
    }
    try {
      SqliteLibrary.load();
      this.connection = settings.createConnection("jdbc:sqlite:" + file.toUri() + access.query);
    } catch (SQLException e) {
      throw new DatabaseException(file, e);
    }
    try {
      setUp(create);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Makes the database if there is none. */
  public static Database create(Path file) {
    return connect(file, true);
  }

  public static Database open(Path file) {
    return connect(file, false);
  }

  /**
   * Opens it beside a running gateway. One that started on a full disk has locked others out, but
   * cannot change the file either.
   */
  public static Database openBesideGateway(Path file) {
    return isOnFullDisk(file)
            && new File(file + "-wal").length() == 0
            && new File(file + "-shm").length() < INDEX_BYTES
        ? new Database(file, false, Access.UNCHANGING)
        : open(file);
  }

  public static boolean isOnFullDisk(Path file) {
    File known = file.toFile();
    return known.getTotalSpace() > 0 && known.getUsableSpace() < LEAST_ROOM;
  }

  /** An empty one of this version. */
  static Database inMemory() {
    return new Database(Path.of("memory"), true, Access.MEMORY);
  }

  /** On a full disk there is no room for the index that processes share. */
  private static Database connect(Path file, boolean create) {
    try {
      return new Database(file, create, Access.SHARED);
    } catch (DatabaseException e) {
      if (!e.isOfTheDisk()) {
        throw e;
      }
      return new Database(file, create, Access.ONE_PROCESS);
    }
  }

  /** If not, it was opened on a full disk, and should be opened again once there is room. */
  public boolean isShared() {
    return access == Access.SHARED;
  }

  /** Tries it, with a page that no snapshot names. */
  public boolean hasRoomFor(long bytes) {
    // They pass through the log into the file. A try that must fail would take the last of the
    // room.
    if (file.toFile().getTotalSpace() > 0 && file.toFile().getFreeSpace() < 2 * bytes) {
      return false;
    }
    update("INSERT OR REPLACE INTO pages VALUES (0, zeroblob(?))", bytes);
    update("DELETE FROM pages WHERE id = 0");
    return true;
  }

  /** Adds the rows that meet a condition to the same table of another database. */
  void copyRows(Database target, String table, String condition, @Nullable Object... values) {
    List<String> names =
        list("SELECT name FROM pragma_table_info(?)", row -> row.getString(1), table);
    String columns = String.join(", ", names);
    String insert =
        "INSERT INTO "
            + table
            + " ("
            + columns
            + ") VALUES (?"
            + ", ?".repeat(names.size() - 1)
            + ")";
    forEach(
        "SELECT " + columns + " FROM " + table + " WHERE " + condition,
        row -> {
          Object[] cells = new Object[names.size()];
          for (int i = 0; i < cells.length; i++) {
            cells[i] = row.getObject(i + 1);
          }
          return cells;
        },
        cells -> target.update(insert, cells),
        values);
  }

  /** Writes all of it durably, or none. */
  public void write(Runnable work) {
    transaction(
        "BEGIN IMMEDIATE",
        () -> {
          work.run();
          return true;
        });
  }

  /** All that it reads is of one moment. */
  public <T> T read(Supplier<T> work) {
    return transaction("BEGIN", work);
  }

  public void update(String sql, @Nullable Object... values) {
    try {
      prepared(sql, values).execute();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** The first value of the first row. */
  public long number(String sql, @Nullable Object... values) {
    return list(sql, row -> row.getLong(1), values).get(0);
  }

  public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... values) {
    List<T> all = new ArrayList<>();
    forEach(sql, reader, all::add, values);
    return all;
  }

  /** The rows by their first value. */
  public <T> Map<String, T> map(String sql, RowReader<T> reader, @Nullable Object... values) {
    Map<String, T> all = new TreeMap<>();
    forEach(
        sql,
        row -> Map.entry(row.getString(1), reader.read(row)),
        entry -> all.put(entry.getKey(), entry.getValue()),
        values);
    return all;
  }

  public <T> void forEach(
      String sql, RowReader<T> reader, Consumer<T> visitor, @Nullable Object... values) {
    try (ResultSet rows = prepared(sql, values).executeQuery()) {
      while (rows.next()) {
        visitor.accept(reader.read(rows));
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Changes whenever another connection has written. */
  public long revision() {
    return number("PRAGMA data_version");
  }

  public long usedBytes() {
    return (number("PRAGMA page_count") - number("PRAGMA freelist_count"))
        * number("PRAGMA page_size");
  }

  /** For another thread. */
  public Database anotherConnection() {
    return new Database(file, false, access);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new DatabaseException(file, e);
    }
  }

  /** NEVER is stored as NULL. */
  static @Nullable Long timeOrNull(long time) {
    return time == NEVER ? null : time;
  }

  static long time(ResultSet row, int column) throws SQLException {
    long time = row.getLong(column);
    return row.wasNull() ? NEVER : time;
  }

  /** SQLite stores NaN as NULL. */
  static double real(ResultSet row, int column) throws SQLException {
    double value = row.getDouble(column);
    return row.wasNull() ? Double.NaN : value;
  }

  private void setUp(boolean create) {
    boolean isNew = create && number("SELECT count(*) FROM sqlite_master") == 0;
    long version = number("PRAGMA user_version");
    if (!isNew
        && (version < 1
            || version > VERSION
            || number("PRAGMA application_id") != APPLICATION_ID)) {
      throw new InputException(file + " is not a database that this version of Motewatch reads");
    }
    try (Statement setup = connection.createStatement()) {
      if (create) {
        setup.execute("PRAGMA journal_mode = WAL");
      }
      setup.execute("PRAGMA synchronous = FULL");
      setup.execute("PRAGMA journal_size_limit = 4000000");
    } catch (SQLException e) {
      throw failure(e);
    }
    if (version < VERSION) {
      write(this::migrate);
    }
  }

  /** The version is read again, since another process may have done this meanwhile. */
  private void migrate() {
    try (Statement script = connection.createStatement()) {
      for (long next = number("PRAGMA user_version") + 1; next <= VERSION; next++) {
        script.executeUpdate(Resources.text(Database.class, "schema-" + next + ".sql"));
      }
      script.executeUpdate(
          "PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + VERSION);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private <T> T transaction(String begin, Supplier<T> work) {
    update(begin);
    try {
      T result = work.get();
      update("COMMIT");
      return result;
    } catch (RuntimeException e) {
      try {
        update("ROLLBACK");
      } catch (DatabaseException rolledBackAlready) {
        e.addSuppressed(rolledBackAlready);
      }
      throw e;
    }
  }

  /** A statement that failed cannot be used again. */
  private DatabaseException failure(SQLException cause) {
    for (PreparedStatement statement : statements.values()) {
      try {
        statement.close();
      } catch (SQLException e) {
        cause.addSuppressed(e);
      }
    }
    statements.clear();
    return new DatabaseException(file, cause);
  }

  private PreparedStatement prepared(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }
}
