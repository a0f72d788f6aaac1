package org.motewatch.gateway.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.motewatch.gateway.core.snapshot.Shelf;
import org.motewatch.gateway.core.snapshot.SnapshotException;

/** The core's pages, deflated. None needs to be on disk before a snapshot that names it is. */
public final class StoredShelf implements Shelf {
  private static final int MOST_WAITING_BYTES = 12 << 20;
  private static final int WORTH_WRITING_BYTES = 1 << 20;

  private final Database db;
  private final Map<Long, byte[]> waiting = new HashMap<>();
  private final Set<Long> kept = new HashSet<>();
  private long waitingBytes;
  private long lastId;

  StoredShelf(Database db) {
    this.db = db;
  }

  @Override
  public byte[] put(byte[] page) {
    if (lastId == 0) {
      lastId = db.number("SELECT coalesce(max(id), 0) FROM pages");
    }
    waiting.put(++lastId, page);
    waitingBytes += page.length;
    writeIfOver(MOST_WAITING_BYTES);
    return ByteBuffer.allocate(Long.BYTES).putLong(lastId).array();
  }

  @Override
  public byte[] get(byte[] ticket) {
    byte[] page = waiting.get(idOf(ticket));
    if (page != null) {
      return page;
    }
    byte[] packed =
        db
            .list("SELECT bytes FROM pages WHERE id = ?", row -> row.getBytes(1), idOf(ticket))
            .stream()
            .findFirst()
            .orElseThrow(() -> new SnapshotException("lacks a page"));
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new SnapshotException("is damaged");
    }
  }

  @Override
  public void keep(byte[] ticket) {
    kept.add(idOf(ticket));
  }

  /** Makes room in memory, at a time when nothing waits for the gateway. */
  public void tidy() {
    writeIfOver(WORTH_WRITING_BYTES);
  }

  /** Inside the transaction of a snapshot: leaves just its pages on disk. */
  void writeKept() {
    db.update(
        "DELETE FROM pages WHERE id NOT IN (SELECT value FROM json_each(?))", kept.toString());
    waiting.keySet().retainAll(kept);
    waiting.forEach(this::insert);
  }

  /** That transaction is on disk. */
  void keptAreWritten() {
    kept.clear();
    forgetWaiting();
  }

  private void writeIfOver(int bytes) {
    if (waitingBytes > bytes) {
      try {
        db.write(() -> waiting.forEach(this::insert));
        forgetWaiting();
      } catch (DatabaseException e) {
        // The next commit meets the same trouble, and stops the input.
        waitingBytes = 0;
      }
    }
  }

  private void forgetWaiting() {
    waiting.clear();
    waitingBytes = 0;
  }

  private void insert(long id, byte[] page) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater quick = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(packed, quick, 1 << 14)) {
      out.write(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      quick.end();
    }
    db.update("INSERT INTO pages VALUES (?, ?)", id, packed.toByteArray());
  }

  private static long idOf(byte[] ticket) {
    return ByteBuffer.wrap(ticket).getLong();
  }
}
