package org.motewatch.gateway.daemon;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.OptionalLong;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.store.StoredHistory;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Overview;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.station.StateFolder;

/** A gateway's database as an operator's command sees it, whether the gateway runs or not. */
public final class Desk implements AutoCloseable {
  /** Gives an empty file its content. */
  public interface Filler {
    void fill(Path file) throws IOException;
  }

  private final GatewayConfig config;
  private final Database db;
  private final History history;

  public Desk(GatewayConfig config) throws IOException {
    Path state = config.station().state();
    if (Files.notExists(config.database())) {
      throw new InputException("the gateway has not run yet: there is no " + config.database());
    } else if (!Files.isReadable(config.database())) {
      throw new InputException(
          "cannot read "
              + config.database()
              + ": permission is denied; run this as the gateway's user");
    }
    StateFolder.unpackLibrariesForVisitOf(state);
    this.config = config;
    Path file = config.database();
    boolean isRunning = StateFolder.isHeld(state);
    this.db = isRunning ? Database.openBesideGateway(file) : Database.open(file);
    OptionalLong now =
        isRunning ? OptionalLong.of(config.startTime(new Store(db))) : OptionalLong.empty();
    String problem =
        Database.isOnFullDisk(file)
            ? "the disk is full, so new readings and alarms are not shown here; make room"
            : "";
    this.history = new StoredHistory(db, config.outline(), () -> now, () -> problem);
  }

  public History history() {
    return history;
  }

  public Overview overview() {
    return db.read(() -> new Overview(history));
  }

  public IncidentState acknowledge(long id) {
    IncidentState incident =
        history.incident(id).orElseThrow(() -> new InputException("there is no incident " + id));
    new Store(db).acknowledge(id, history.site().now());
    return incident;
  }

  public void backUp(Path target) throws IOException {
    writeWhole(target, new Store(db)::backUp);
  }

  /** Writes a whole file that only its owner can read, or leaves an earlier one as it is. */
  public void writeWhole(Path target, Filler filler) throws IOException {
    if (Files.exists(target) && !Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new InputException(target + " is not a plain file");
    }
    Path folder = Objects.requireNonNull(target.toAbsolutePath().getParent());
    Path draft;
    try {
      if (Files.isSameFile(folder, config.station().state())) {
        throw new InputException("this file belongs outside the gateway's own folder");
      }
      draft = Files.createTempFile(folder, ".motewatch", ".part");
    } catch (IOException e) {
      throw InputException.unwritable(folder, e);
    }
    try {
      filler.fill(draft);
      try (FileChannel written = FileChannel.open(draft)) {
        written.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public void close() {
    db.close();
  }
}
