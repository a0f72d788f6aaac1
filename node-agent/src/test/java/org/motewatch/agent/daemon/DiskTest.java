package org.motewatch.agent.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.protocol.link.Parcel;

class DiskTest {
  @TempDir Path folder;

  @Test
  void powerFailingAtAnyByteOfAWriteLosesNothingThatWasConfirmed() throws IOException {
    Path file = folder.resolve("outbox");
    int confirmed;
    try (DiskOutbox outbox = open()) {
      outbox.write(List.of(parcel(1), parcel(2)), List.of());
      confirmed = (int) Files.size(file);
      outbox.write(List.of(parcel(3)), List.of(parcel(1)));
    }
    byte[] whole = Files.readAllBytes(file);

    for (int length = confirmed; length <= whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      try (DiskOutbox outbox = open()) {
        outbox.write(List.of(parcel(4)), List.of());
      }
      assertThat(keptIds())
          .isEqualTo(length == whole.length ? List.of(2L, 3L, 4L) : List.of(1L, 2L, 4L));
    }
  }

  @Test
  void aDamagedEntryCostsNoLaterOne() throws IOException {
    try (DiskOutbox outbox = open()) {
      for (int id = 1; id <= 3; id++) {
        outbox.write(List.of(parcel(id)), List.of());
      }
    }
    byte[] bytes = Files.readAllBytes(folder.resolve("outbox"));
    bytes[bytes.length / 2] ^= 1;
    Files.write(folder.resolve("outbox"), bytes);

    assertThat(keptIds()).containsExactly(1L, 3L);
  }

  @Test
  void theFileStaysSmallThoughItIsNeverEmptyAndEachStartIsCounted() throws IOException {

    try (DiskOutbox outbox = open()) {

      outbox.write(List.of(parcel(0)), List.of());
      for (int round = 1; round < 60; round++) {
        List<Parcel> parcels =
            LongStream.range(100L * round, 100L * round + 100).mapToObj(DiskTest::parcel).toList();
        outbox.write(parcels, List.of());
        outbox.write(List.of(), parcels);
      }
    }

    assertThat(Files.size(folder.resolve("outbox"))).isLessThan(80_000);
    try (DiskOutbox outbox = open()) {
      assertThat(outbox.kept())
          .singleElement()
          .satisfies(kept -> assertThat(kept.payload()).isEqualTo(parcel(0).payload()));

      assertThat(outbox.restarts()).isEqualTo(1);
    }
  }

  @Test
  void rawReadingsStayWithinTheirBoundAndKeepTheNewest() throws IOException {
    try (RawLog raw = new RawLog(folder, "shed", List.of("t", "h"), 20_000)) {
      for (int i = 0; i < 5000; i++) {
        raw.add(i * SECOND, new double[] {i * 0.1, Double.NaN});
      }
    }

    assertThat(Files.size(folder.resolve("raw.csv")) + Files.size(folder.resolve("raw-older.csv")))
        .isBetween(8_000L, 20_000L);
    assertThat(Files.readAllLines(folder.resolve("raw.csv")))
        .startsWith("time,node,t,h")
        .endsWith("1970-01-01T01:23:19Z,shed,499.9,");
  }

  @Test
  void aCardThatIsRestoredFromAnImageRepeatsNoBootNumber() throws IOException {
    Path file = folder.resolve("outbox");
    Random random = new Random(1);
    new DiskOutbox(file, random).close();
    byte[] image = Files.readAllBytes(file);
    Set<Integer> boots = new HashSet<>();

    for (int restores = 0; restores < 5; restores++) {
      try (DiskOutbox outbox = new DiskOutbox(Files.write(file, image), random)) {
        boots.add(outbox.boot());
      }
    }

    assertThat(boots).hasSize(5);
  }

  private List<Long> keptIds() throws IOException {
    try (DiskOutbox outbox = open()) {
      return outbox.kept().stream().map(Parcel::id).toList();
    }
  }

  private DiskOutbox open() throws IOException {
    return new DiskOutbox(folder.resolve("outbox"), new Random(1));
  }

  private static Parcel parcel(long id) {
    return new Parcel(id, ("the payload of parcel " + id).getBytes(UTF_8), false);
  }
}
