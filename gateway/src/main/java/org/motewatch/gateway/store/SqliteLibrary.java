package org.motewatch.gateway.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.motewatch.profiles.InputException;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Loads SQLite's native library. The driver would unpack it anew at each start, which a full disk
 * does not allow. So a copy is kept, wherever the program has been given a private folder for it.
 */
final class SqliteLibrary {
  private static final List<Path> SPARE_FOLDERS = List.of(Path.of("/tmp"), Path.of("/dev/shm"));

  private static boolean isLoaded;

  private SqliteLibrary() {}

  static synchronized void load() throws SQLException {
    Path folder =
        Path.of(System.getProperty("org.sqlite.tmpdir", System.getProperty("java.io.tmpdir")));
    if (!isLoaded && System.getProperty("org.sqlite.lib.path") == null && isPrivate(folder)) {
      try (InputStream packed =
          SQLiteJDBCLoader.class.getResourceAsStream(
              LibraryLoaderUtil.getNativeLibResourcePath()
                  + "/"
                  + LibraryLoaderUtil.getNativeLibName())) {
        if (packed != null) {
          load(packed.readAllBytes(), folder);
        }
      } catch (IOException e) {
        throw new SQLException(
            "SQLite cannot be unpacked in " + folder + ": " + InputException.why(e), e);
      }
    }
    isLoaded = true;
  }

  private static void load(byte[] library, Path folder) throws IOException, SQLException {
    try {
      loadFrom(folder, library);
    } catch (IOException unwritable) {
      for (Path spare : SPARE_FOLDERS) {
        try {
          loadOnce(Files.createTempDirectory(spare, "motewatch"), library);
          return;
        } catch (IOException e) {
          unwritable.addSuppressed(e);
        }
      }
      throw unwritable;
    }
  }

  private static void loadOnce(Path folder, byte[] library) throws IOException, SQLException {
    try {
      loadFrom(folder, library);
    } finally {
      Files.deleteIfExists(folder.resolve(LibraryLoaderUtil.getNativeLibName()));
      Files.delete(folder);
    }
  }

  private static void loadFrom(Path folder, byte[] library) throws IOException, SQLException {
    Path file = folder.resolve(LibraryLoaderUtil.getNativeLibName());
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), library)) {
      // Another process may be doing the same, or have the older file loaded.
      Path draft = Files.createTempFile(folder, "sqlite-", ".part");
      try {
        Files.move(Files.write(draft, library), file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    }
    System.setProperty("org.sqlite.lib.path", folder.toAbsolutePath().toString());
    try {
      SQLiteJDBCLoader.initialize();
    } catch (Exception e) {
      throw new SQLException("SQLite cannot be loaded from " + folder, e);
    }
  }

  /** Under a name that is known beforehand, another user could plant a library of their own. */
  private static boolean isPrivate(Path folder) {
    try {
      return PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)).endsWith("------")
          && Files.getOwner(folder).getName().equals(System.getProperty("user.name"));
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }
}
