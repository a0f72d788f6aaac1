package org.motewatch.gateway.daemon;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import org.motewatch.profiles.port.Trouble;

/** Notices a disk that is filling, while there is still room for weeks of history. */
final class DiskSpace {
  static final String SUBJECT = "disk";

  private static final long RESERVE = 1L << 30;

  /** Of a small disk, and of the database, the reserve is one part in so many. */
  private static final int SHARE = 10;

  private final File database;
  private final File folder;
  private final Trouble log = new Trouble(SUBJECT);
  private boolean isLow;

  DiskSpace(Path database) {
    this.database = database.toFile();
    this.folder = Objects.requireNonNull(database.toAbsolutePath().getParent()).toFile();
  }

  /** Empty while there is room. It holds no figure, so that it stays the same trouble. */
  String problem() {
    return problem(folder.getUsableSpace(), folder.getTotalSpace(), database.length());
  }

  /** A large database grows fast, so it needs more. The total is 0 where it cannot be known. */
  String problem(long freeBytes, long totalBytes, long databaseBytes) {
    long reserve = Math.min(RESERVE, totalBytes / SHARE) + databaseBytes / SHARE;
    // It takes a quarter more to end the trouble, or it would come and go with each log file.
    isLow = totalBytes > 0 && freeBytes < (isLow ? reserve + reserve / 4 : reserve);
    if (isLow) {
      log.report(
          "there is little room left for "
              + folder
              + "; make some, or bound the history with retention_days or database_megabytes");
    } else {
      log.clear();
    }
    return log.problem();
  }
}
