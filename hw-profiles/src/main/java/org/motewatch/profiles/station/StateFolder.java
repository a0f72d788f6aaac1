package org.motewatch.profiles.station;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.InputException;

/** A daemon's own folder, which only its owner can enter and only one daemon can hold. */
public final class StateFolder implements Closeable {
  private final FileChannel lock;

  private StateFolder(FileChannel lock) {
    this.lock = lock;
  }

  /**
   * Makes the folder if need be, and holds it until closed or until the process ends.
   *
   * @throws InputException if it cannot be written, or another daemon has it
   */
  public static StateFolder hold(Path folder) {
    try {
      createPrivately(folder);
      FileChannel channel =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (tryLock(channel) == null) {
        channel.close();
        throw new InputException("another instance is already running on " + folder);
      }
      return new StateFolder(channel);
    } catch (IOException e) {
      throw new InputException("cannot keep state in " + folder + ": " + InputException.why(e));
    }
  }

  public static void createPrivately(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(Objects.requireNonNull(folder.toAbsolutePath().getParent()));
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
  }

  /**
   * Has the native libraries unpacked below this folder. In /tmp they would be open to other users,
   * and it is often mounted noexec.
   */
  public static void unpackLibrariesIn(Path folder) throws IOException {
    Path libraries = folder.resolve("native");
    createPrivately(libraries);
    // A daemon that was killed has left its copy of SQLite behind.
    try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(libraries, "sqlite-*")) {
      for (Path leftover : leftovers) {
        Files.delete(leftover);
      }
    }
    System.setProperty("java.io.tmpdir", libraries.toString());
  }

  /** Replaces a file in one step that survives a power cut. Only its owner can read it. */
  public static void replace(Path file, byte[] content) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    Path draft = folder.resolve("." + file.getFileName() + ".new");
    Files.deleteIfExists(draft);
    Files.createFile(
        draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    try (FileChannel directory = FileChannel.open(folder)) {
      directory.force(true);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static @Nullable FileLock tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock();
    } catch (OverlappingFileLockException e) {
      return null;
    }
  }
}
