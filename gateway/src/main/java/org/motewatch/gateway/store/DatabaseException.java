package org.motewatch.gateway.store;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.sqlite.SQLiteErrorCode;

/** The database could not be read or written. */
public final class DatabaseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DatabaseException(Path file, SQLException cause) {
    super(file + ": " + (isFullDisk(file, cause) ? "the disk is full" : cause.getMessage()), cause);
  }

  /** SQLite reports a file that it cannot make or extend as any other failure of the disk. */
  private static boolean isFullDisk(Path file, SQLException cause) {
    int code = cause.getErrorCode();
    return code == SQLiteErrorCode.SQLITE_FULL.code
        || ((code == SQLiteErrorCode.SQLITE_IOERR.code
                || code == SQLiteErrorCode.SQLITE_CANTOPEN.code
                || code == SQLiteErrorCode.SQLITE_READONLY.code)
            && Database.isOnFullDisk(file));
  }

  /** Whether it is the disk that failed, and not a statement or a lock. */
  boolean isOfTheDisk() {
    return getCause() instanceof SQLException cause
        && Stream.of(
                SQLiteErrorCode.SQLITE_FULL,
                SQLiteErrorCode.SQLITE_IOERR,
                SQLiteErrorCode.SQLITE_CANTOPEN)
            .anyMatch(code -> code.code == cause.getErrorCode());
  }
}
