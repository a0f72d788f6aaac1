package org.motewatch.agent.daemon;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.motewatch.fuzz.Records;
import org.motewatch.fuzz.Target;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.wire.Checksum;

/** An outbox file in any state must open, and keep what it showed and what is added after. */
public record OutboxTarget(Path file) implements Target {
  private static final int HEADER_BYTES = 9;
  private static final int ENTRY_HEADER_BYTES = 9;

  @Override
  public List<byte[]> seeds() throws IOException {
    Files.deleteIfExists(file);
    try (DiskOutbox outbox = open()) {
      long id = 0;
      for (byte[] record : Records.of(1)) {
        outbox.write(
            List.of(new Parcel(id++, record, id % 5 == 0)),
            id % 3 == 0 ? outbox.kept().subList(0, 1) : List.of());
      }
    }
    return List.of(Files.readAllBytes(file));
  }

  @Override
  public void parse(byte[] input) throws IOException {
    Files.write(file, input.length % 2 == 0 ? input : withRightChecksums(input));
    Parcel added = new Parcel(1L << 40, new byte[] {1}, false);
    Set<Long> kept = new HashSet<>(Set.of(added.id()));
    try (DiskOutbox outbox = open()) {
      outbox.kept().forEach(parcel -> kept.add(parcel.id()));
      outbox.write(List.of(added), List.of());
    }
    try (DiskOutbox outbox = open()) {
      if (!outbox.kept().stream().map(Parcel::id).collect(Collectors.toSet()).equals(kept)) {
        throw new AssertionError("the next start finds other records");
      }
    }
  }

  private DiskOutbox open() throws IOException {
    return new DiskOutbox(file, new Random(1));
  }

  /** No mutation would keep them right. */
  private static byte[] withRightChecksums(byte[] input) {
    ByteBuffer bytes = ByteBuffer.wrap(input.clone());
    for (int at = HEADER_BYTES; at + ENTRY_HEADER_BYTES < input.length; ) {
      int start = at + ENTRY_HEADER_BYTES;
      int length = Math.max(1, Math.min(bytes.getInt(at + 1), input.length - start));
      bytes.putInt(at + 5, Checksum.of(Arrays.copyOfRange(input, start, start + length), length));
      at = start + length;
    }
    return bytes.array();
  }
}
