package org.motewatch.agent.daemon;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.Checksum;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;
import org.motewatch.protocol.wire.WireWriter;
import org.tinylog.Logger;

/**
 * The outbox as a log of changes, each with a checksum, so that a write that a power cut tore is
 * simply not there.
 *
 * <pre>
 * file    "MWOB", version u8, starts u32, then entries
 * entry   E7, length u32, CRC-32C of the body u32, body
 * body    added count, each: id, urgent u8, length, payload; erased count, each: id   (uints)
 * </pre>
 */
public final class DiskOutbox implements Closeable {
  private static final long MAGIC_AND_VERSION = 0x4D574F4201L;
  private static final int HEADER_BYTES = 9;
  private static final int ENTRY_MARK = 0xE7;
  private static final int ENTRY_HEADER_BYTES = 9;
  private static final int SLACK_BYTES = 64 << 10;

  /** Generous for a parcel's id, flag and length. */
  private static final int PARCEL_OVERHEAD = 12;

  private final Path file;
  private final Map<Long, Parcel> kept = new LinkedHashMap<>();
  private final int boot;
  private final long starts;
  private FileChannel log;
  private long end = HEADER_BYTES;
  private long keptBytes;

  /** Counts a start, and draws its number. */
  public DiskOutbox(Path file, RandomGenerator random) throws IOException {
    this.file = file;
    this.boot = random.nextInt();
    if (Files.exists(file)) {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      if (bytes.limit() < HEADER_BYTES || bytes.getLong(0) >>> 24 != MAGIC_AND_VERSION) {
        throw new InputException(
            file
                + " is not an outbox that this version reads; move it away to start without its records");
      }

      this.starts = Integer.toUnsignedLong(bytes.getInt(5)) + 1;
      recover(bytes);
    } else {

      this.starts = 1;
      StateFolder.replace(file, header());
    }
    this.log = FileChannel.open(file, StandardOpenOption.WRITE);
    // In place, so that a node with a full card still starts, and can empty its outbox.
    log.truncate(end).write(ByteBuffer.wrap(header()), 0);
    log.force(true);
  }

  public int boot() {
    return boot;
  }

  long restarts() {
    return starts - 1;
  }

  /** Oldest first. */
  public List<Parcel> kept() {
    return List.copyOf(kept.values());
  }

  /**
   * All or nothing. What is added is on disk when this returns. An erasure alone never fails and is
   * not waited for: losing it only means sending a record again.
   */
  public void write(List<Parcel> added, List<Parcel> erased) throws IOException {
    List<Long> erasedIds = erased.stream().map(Parcel::id).toList();
    if (!added.isEmpty()) {
      append(entry(added, erasedIds), true);
      apply(added, erasedIds);
      return;
    }
    apply(added, erasedIds);
    try {
      if (kept.isEmpty()) {
        log.truncate(HEADER_BYTES);
        end = HEADER_BYTES;
      } else if (end > 2 * keptBytes + SLACK_BYTES) {
        compact();
      } else {
        append(entry(added, erasedIds), false);
      }
    } catch (IOException e) {
      Logger.debug(e, "an erasure was not written");
    }
  }

  @Override
  public void close() throws IOException {
    log.close();
  }

  private void append(byte[] entry, boolean durably) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(entry);
    while (bytes.hasRemaining()) {
      log.write(bytes, end + bytes.position());
    }
    if (durably) {
      log.force(true);
    }
    end += entry.length;
  }

  private void compact() throws IOException {
    WireWriter all = new WireWriter().bytes(header());
    kept.values().forEach(parcel -> all.bytes(entry(List.of(parcel), List.of())));
    try {
      StateFolder.replace(file, all.toBytes());
    } finally {
      log.close();
      log = FileChannel.open(file, StandardOpenOption.WRITE);
      end = log.size();
    }
  }

  private void apply(List<Parcel> added, List<Long> erased) {
    for (long id : erased) {
      Parcel gone = kept.remove(id);
      keptBytes -= gone == null ? 0 : gone.size() + ENTRY_HEADER_BYTES + PARCEL_OVERHEAD;
    }
    for (Parcel parcel : added) {
      kept.put(parcel.id(), parcel);
      keptBytes += parcel.size() + ENTRY_HEADER_BYTES + PARCEL_OVERHEAD;
    }
  }

  /** A damaged entry is passed over, so that it costs no later one. */
  private void recover(ByteBuffer bytes) {
    int at = HEADER_BYTES;
    while (at + ENTRY_HEADER_BYTES <= bytes.limit()) {
      int length = bytes.getInt(at + 1);
      int start = at + ENTRY_HEADER_BYTES;
      boolean fits =
          (bytes.get(at) & 0xFF) == ENTRY_MARK && length > 0 && length <= bytes.limit() - start;
      byte[] body = new byte[fits ? length : 0];
      bytes.get(start, body);
      if (fits
          && Checksum.of(body, body.length) == bytes.getInt(at + 5)
          && replay(new WireReader(body))) {
        at = start + length;
        end = at;
      } else {
        at++;
      }
    }
  }

  private boolean replay(WireReader body) {
    try {
      List<Parcel> added = new ArrayList<>();
      for (long left = body.uint(); left > 0; left--) {
        long id = body.uint();
        boolean urgent = body.u8() != 0;
        added.add(new Parcel(id, body.blob("payload", NodeRecord.MAX_BYTES), urgent));
      }
      List<Long> erased = new ArrayList<>();
      for (long left = body.uint(); left > 0; left--) {
        erased.add(body.uint());
      }
      apply(added, erased);
      return true;
    } catch (WireFormatException e) {
      return false;
    }
  }

  private byte[] header() {
    return new WireWriter().fixed(MAGIC_AND_VERSION, 5).fixed(starts, 4).toBytes();
  }

  private static byte[] entry(List<Parcel> added, List<Long> erased) {
    WireWriter body = new WireWriter().uint(added.size());
    added.forEach(
        parcel -> body.uint(parcel.id()).u8(parcel.urgent() ? 1 : 0).blob(parcel.payload()));
    body.uint(erased.size());
    erased.forEach(body::uint);
    return new WireWriter()
        .u8(ENTRY_MARK)
        .fixed(body.length(), 4)
        .fixed(Checksum.of(body.toBytes(), body.length()), 4)
        .bytes(body.toBytes())
        .toBytes();
  }
}
