package org.motewatch.protocol.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.protocol.Hex;
import org.motewatch.protocol.admission.Admission;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.seal.Handshake;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.wire.RecordCodec;

class StationTest {
  private final LinkBench bench = new LinkBench(1, 1);

  @Test
  void aChildShakesHandsLearnsTheTimeExactlyAndThenFallsSilent() {
    bench.run(10 * MINUTE);

    assertThat(bench.child.clockError).isZero();
    assertThat(bench.child.sent)
        .extracting(frame -> frame[0])
        .containsExactly((byte) 0x80, (byte) 0x50);
    assertThat(bench.parent.sent)
        .extracting(frame -> frame[0])
        .containsExactly((byte) 0x48, (byte) 0x58);
  }

  @Test
  void manyParcelsShareFullFramesAndOneAcknowledgement() {
    bench.run(SECOND);
    IntStream.range(0, 10).forEach(i -> bench.send("parcel " + i + "!", false));
    bench.run(SECOND);

    assertThat(bench.child.delivered).hasSize(10);
    assertThat(bench.child.sent.subList(2, bench.child.sent.size()))
        .hasSize(5)
        .allMatch(frame -> frame.length == 28);
    assertThat(bench.parent.sent).hasSize(3);
  }

  @Test
  void nothingIsAcknowledgedBeforeItIsOnDisk() {
    bench.parent.confirmsAtOnce = false;
    bench.send("a", false);
    bench.run(SECOND);
    assertThat(bench.parent.received).containsExactly("a");
    assertThat(bench.child.delivered).isEmpty();

    bench.parent.confirmsAtOnce = true;
    bench.run(SECOND);
    assertThat(bench.child.delivered).containsExactly(0L);
  }

  @Test
  void aFullParentLeavesTheParcelWithTheChild() {
    bench.backup.reachable = false;
    bench.parent.hasRoom = false;
    bench.send("a", false);
    bench.run(HOUR);
    assertThat(bench.child.delivered).isEmpty();
    assertThat(bench.child.sent.size()).as("it backs off").isLessThan(100);

    bench.parent.hasRoom = true;
    bench.run(HOUR);
    assertThat(bench.parent.received).containsExactly("a");
  }

  @Test
  void aFullParentThatAsksForLostFragmentsIsNotPesteredEither() {
    bench.backup.reachable = false;
    bench.parent.hasRoom = false;
    bench.loss = 0.1;
    bench.send("x".repeat(230), false);
    bench.run(10 * HOUR);

    assertThat(bench.child.sent.size()).isLessThan(1000);
  }

  @Test
  void anAlarmOvertakesABacklogThatIsAlreadyOnItsWay() {
    bench.run(SECOND);
    IntStream.range(0, 200).forEach(i -> bench.send("routine " + i, false));
    bench.run(35 * MILLISECOND);
    bench.send("frost", true);
    bench.run(MINUTE);

    assertThat(bench.parent.received).hasSize(201).startsWith("frost", "routine 0");
  }

  @Test
  void whatWaitsForTheNextFrameFollowsAnAlarm() {
    bench.child.station.enqueue(new Parcel(9, "mark".getBytes(UTF_8), false), NEVER, 0);
    bench.run(MINUTE);
    bench.send("frost", true);
    bench.run(SECOND);

    assertThat(bench.parent.received).containsExactly("frost", "mark");
  }

  @Test
  void anAlarmDoesNotWaitOutABackOff() {
    bench.backup.reachable = false;
    bench.parent.reachable = false;
    bench.run(2 * HOUR);
    bench.parent.reachable = true;
    bench.send("frost", true);
    bench.run(10 * SECOND);

    assertThat(bench.parent.received).containsExactly("frost");
  }

  @Test
  void aSecondAlarmDoesNotWaitOutTheBackOffOfTheFirst() {
    bench.backup.reachable = false;
    bench.parent.reachable = false;
    bench.send("frost", true);
    bench.run(2 * HOUR);
    bench.parent.reachable = true;
    bench.send("fire", true);
    bench.run(5 * SECOND);

    assertThat(bench.parent.received).containsExactly("frost", "fire");
  }

  @Property(tries = 20, seed = "3")
  void anAlarmFindsWhicheverParentIsBackWithinTwoHellos(@ForAll long seed) {
    LinkBench cut = new LinkBench(seed, 0.01);
    cut.backup.reachable = false;
    cut.parent.reachable = false;
    cut.run(HOUR + new Random(seed).nextLong(5 * HOUR));
    assertThat(cut.child.station.isUnwelcomed()).isTrue();
    LinkBench.End back = seed % 2 == 0 ? cut.parent : cut.backup;
    back.reachable = true;
    cut.send("frost", true);
    cut.run(SECOND);

    assertThat(back.received).containsExactly("frost");
    assertThat(cut.child.station.isUnwelcomed()).isFalse();
  }

  @Test
  void anAlarmDoesNotWaitBehindAnAskThatWasLost() {
    bench.run(SECOND);
    bench.parent.reachable = false;
    bench.run(30 * MINUTE);
    assertThat(Station.describe(last(bench.child.sent))).startsWith("ask");
    bench.parent.reachable = true;
    bench.send("frost", true);
    bench.run(200 * MILLISECOND);

    assertThat(bench.parent.received).containsExactly("frost");
  }

  @Test
  void aParentThatCannotAnswerStillReadsAnAlarm() {
    bench.run(SECOND);
    bench.backup.reachable = false;
    bench.parent.isMute = true;
    bench.run(2 * HOUR);
    assertThat(Station.isGreeting(last(bench.child.sent))).isTrue();
    bench.send("frost", true);
    bench.run(SECOND);
    assertThat(bench.parent.received).containsExactly("frost");

    bench.parent.isMute = false;
    bench.run(HOUR);
    assertThat(bench.child.delivered).containsExactly(0L);
  }

  @Test
  void aParentThatRestartedSaysSoAndHasTheAlarmWithNoRetry() {
    bench.run(SECOND);
    bench.parent.restart();
    bench.child.sent.clear();
    bench.parent.sent.clear();
    bench.send("frost", true);
    bench.run(65 * MILLISECOND);

    assertThat(bench.child.delivered).containsExactly(0L);
    assertThat(kinds(bench.child.sent)).containsExactly("data", "hello", "data", "ask");
    assertThat(kinds(bench.parent.sent)).containsExactly("reset", "welcome", "ack");
  }

  @Test
  void aResetIsGoodOnlyForTheFrameThatItAnswers() {
    bench.run(SECOND);
    bench.parent.restart();
    bench.send("a", false);
    bench.run(SECOND);
    byte[] reset = bench.parent.sent.get(2);
    assertThat(Station.isReset(reset)).isTrue();
    bench.parent.confirmsAtOnce = false;
    bench.child.sent.clear();
    bench.send("b", false);
    bench.run(50 * MILLISECOND);

    assertThat(bench.child.station.receive(reset, bench.now)).isEmpty();
    int answers = bench.parent.sent.size();
    bench.parent.station.receive(last(bench.child.sent), bench.now);
    bench.run(50 * MILLISECOND);

    assertThat(bench.parent.sent).as("a frame that it has read gets no reset").hasSize(answers);
    assertThat(kinds(bench.child.sent)).containsExactly("data");
  }

  @ParameterizedTest
  @CsvSource({"1, 64", "0.0002, 14"})
  void aStrangerGetsFewResetsAndTheChildStillGetsThrough(double dutyCycle, int most) {
    LinkBench pestered = new LinkBench(1, dutyCycle);
    pestered.backup.reachable = false;
    pestered.child.reachable = false;
    for (int second = 0; second < 3600; second++) {
      pestered.parent.station.receive(Hex.bytes("50 01 07 00000000"), pestered.now);
      pestered.run(SECOND);
    }
    assertThat(pestered.parent.sent).isNotEmpty().hasSizeLessThanOrEqualTo(most);

    pestered.child.reachable = true;
    pestered.send("frost", true);
    pestered.run(SECOND);
    assertThat(pestered.parent.received).containsExactly("frost");
  }

  @Test
  void aParentThatTakesNothingStillReadsEachNewAlarm() {
    bench.backup.reachable = false;
    bench.parent.confirmsAtOnce = false;
    for (int i = 0; i < 10; i++) {
      String alarm = i + " is one of more alarms than a batch has room for, and all unacknowledged";
      bench.send(alarm, true);
      bench.run(SECOND);
      assertThat(bench.parent.received).contains(alarm);
      bench.run(HOUR);
    }
    assertThat(bench.child.delivered).isEmpty();

    bench.parent.confirmsAtOnce = true;
    bench.run(HOUR);
    assertThat(bench.child.delivered).hasSize(10).doesNotHaveDuplicates();
  }

  @Test
  void aParentWelcomesAHelloOfEitherVersionAndKnowsNoOtherFrameOfVersionTwo() {
    Handshake handshake = new Handshake(bench.usualKey, 4);

    for (String first : List.of("40", "80")) {
      assertThat(bench.parent.station.receive(handshake.write(Hex.bytes(first + "01"), 7, 0), 0))
          .hasValue(1);
    }
    assertThat(bench.parent.station.receive(handshake.write(Hex.bytes("C0 01"), 7, 0), 0))
        .isEmpty();
    assertThat(Station.describe(Hex.bytes("90 01 00 00000000"))).startsWith("no Motewatch frame");
  }

  @Property(tries = 60, seed = "9")
  void whateverIsLostAndWhoeverRestartsEveryParcelArrives(@ForAll long seed) {
    LinkBench lossy = new LinkBench(seed, 1);
    Random random = new Random(seed);
    lossy.loss = 0.4;
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      texts.add(i + "x".repeat(random.nextInt(238)));
      lossy.send(texts.get(i), random.nextInt(5) == 0);
      lossy.run(random.nextLong(2 * SECOND));
      if (random.nextInt(15) == 0) {
        lossy.parent.restart();
      }
    }
    lossy.run(6 * HOUR);

    assertThat(lossy.child.delivered).hasSize(60).doesNotHaveDuplicates();
    assertThat(Stream.concat(lossy.parent.received.stream(), lossy.backup.received.stream()))
        .hasSameElementsAs(texts);
  }

  @Test
  void aChildMovesToItsBackupAndLaterReturns() {
    bench.run(SECOND);
    bench.parent.reachable = false;
    bench.send("a", false);
    bench.run(MINUTE);
    assertThat(bench.backup.received).containsExactly("a");

    bench.parent.reachable = true;
    bench.run(HOUR);
    bench.send("b", false);
    bench.run(SECOND);
    assertThat(bench.parent.received).containsExactly("b");
  }

  @Test
  void bothEndsKeepToTheDutyCycleInEveryHour() {
    LinkBench limited = new LinkBench(2, 0.001);
    IntStream.range(0, 1500).forEach(i -> limited.send("a parcel of twenty " + i % 10, false));
    limited.run(8 * HOUR);

    assertThat(limited.child.delivered).hasSize(1500);
    int allowed = 360;
    List<Long> times = limited.child.sentAt;
    assertThat(times).hasSizeGreaterThan(4 * allowed);
    for (int i = allowed; i < times.size(); i++) {
      assertThat(times.get(i) - times.get(i - allowed)).isGreaterThan(HOUR);
    }
  }

  @Test
  void aRecordingOfTheChildIsRefusedAlsoAfterARestart() {
    bench.send("a", false);
    bench.run(SECOND);
    List<byte[]> recording = List.copyOf(bench.child.sent);

    recording.forEach(frame -> bench.parent.station.receive(frame, bench.now));
    assertThat(bench.parent.station.refusals()).isEqualTo(Map.of(Refusal.REPLAYED, 3L));

    bench.parent.restart();
    recording.forEach(frame -> bench.parent.station.receive(frame, bench.now));
    assertThat(bench.parent.station.refusals()).isEqualTo(Map.of(Refusal.BAD_TAG, 2L));
    assertThat(bench.parent.received).containsExactly("a");
  }

  @Test
  void anOldGreetingDoesNotBreakTheSessionInUse() {
    bench.run(SECOND);
    byte[] oldGreeting = bench.child.sent.get(0);
    bench.child.restart();
    bench.run(SECOND);
    int sentBefore = bench.child.sent.size();

    bench.parent.station.receive(oldGreeting, bench.now);
    bench.send("a", false);
    bench.run(SECOND);

    assertThat(bench.parent.received).containsExactly("a");
    assertThat(bench.child.sent).hasSize(sentBefore + 1);
  }

  @Test
  void guessesAtATagAreRateLimitedAndTheChildGetsThroughAfterwards() {
    bench.run(SECOND);
    for (int guess = 0; guess < 1000; guess++) {
      bench.parent.station.receive(
          ByteBuffer.allocate(9).put(Hex.bytes("65 01 07 0000")).putInt(guess).array(), bench.now);
    }
    assertThat(bench.parent.station.refusals())
        .isEqualTo(Map.of(Refusal.BAD_TAG, 64L, Refusal.RATE_LIMITED, 936L));

    bench.send("a", false);
    bench.run(5 * SECOND);
    assertThat(bench.parent.received).containsExactly("a");
  }

  @Property(tries = 20, seed = "13")
  void noiseIsCountedAndNeverDelivered(@ForAll long seed) {
    LinkBench noisy = new LinkBench(seed, 1);
    Random random = new Random(seed);
    noisy.run(SECOND);
    for (int i = 0; i < 500; i++) {
      byte[] noise = new byte[random.nextInt(30)];
      random.nextBytes(noise);
      if (noise.length > 1 && random.nextBoolean()) {
        noise[1] = 1;
      }
      noisy.parent.station.receive(noise, noisy.now);
      noisy.child.station.receive(noise, noisy.now);
    }

    assertThat(noisy.parent.received).isEmpty();
    assertThat(noisy.parent.station.refusals().values().stream().mapToLong(Long::longValue).sum())
        .isEqualTo(500);
    assertThat(noisy.child.station.refusals().values().stream().mapToLong(Long::longValue).sum())
        .isEqualTo(500);
  }

  @Test
  void aNoticeReachesTheChildOnce() {
    bench.run(SECOND);
    bench.parent.station.broadcast("range".getBytes(UTF_8));
    bench.run(SECOND);
    bench.child.station.receive(bench.parent.sent.get(2), bench.now);

    assertThat(bench.child.notices).containsExactly("range");
  }

  @Test
  void aChildSpeaksOnlyForThoseWhoRouteThroughIt() {
    bench.parent.confirmsAtOnce = false;
    for (int node : new int[] {5, 6}) {
      bench.child.station.enqueue(
          new Parcel(node, RecordCodec.encode(new Gap(new Origin(node, 0, 0), 0, 1)), false), 0, 0);
    }
    bench.send("not a record", false);
    bench.run(SECOND);
    List<Integer> admitted = new ArrayList<>();
    List<Refusal> refused = new ArrayList<>();

    Admission.admit(
        bench.parent.unconfirmed.get(0),
        (record, bytes) -> admitted.add(record.origin().node()),
        refused::add);

    assertThat(admitted).containsExactly(5);
    assertThat(refused).containsExactly(Refusal.NOT_AUTHORISED, Refusal.MALFORMED);
  }

  private static List<String> kinds(List<byte[]> frames) {
    return frames.stream().map(frame -> Station.describe(frame).replaceFirst(" .*", "")).toList();
  }

  private static byte[] last(List<byte[]> frames) {
    return frames.get(frames.size() - 1);
  }
}
