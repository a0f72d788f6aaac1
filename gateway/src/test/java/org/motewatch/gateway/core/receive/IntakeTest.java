package org.motewatch.gateway.core.receive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Mark;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;

class IntakeTest {
  private static final long WINDOW = 4 * MINUTE;

  private final List<String> ranges = new ArrayList<>();
  private final List<NodeRecord> delivered = new ArrayList<>();
  private final Intake intake =
      new Intake(
          new SitePlan(
              List.of(),
              Scheme.STANDING,
              new Windows(WINDOW),
              2,
              HOUR,
              Profiles.builtIn().channels(),
              Reasoning.by(List.of())),
          SchemeReceiver.NONE,
          news -> {
            News.Enclosure range = (News.Enclosure) news;
            ranges.add(
                (range.from() - DAY) / MINUTE
                    + ".."
                    + (range.to() + 1 - DAY) / MINUTE
                    + " "
                    + range.low()
                    + " "
                    + range.status());
          },
          (delivery, description) -> delivered.add(delivery.record()));

  private final List<NodeRecord> records =
      List.of(
          new NodeInfo(origin(0), "shed", 30 * SECOND, HOUR, 1),
          new ChannelInfo(origin(1), 0, "temperature", 2, 25),
          new ClockMark(origin(2), 0, DAY),
          report(3, 1, 2000),
          report(4, 5, 2100),
          report(5, 9, 2200));

  @Property(tries = 50, seed = "19")
  void recordsInAnyOrderAndAnyNumberOfTimesGiveTheSameRanges(@ForAll long seed) {
    List<NodeRecord> shuffled = new ArrayList<>(records);
    shuffled.addAll(records);
    Collections.shuffle(shuffled, new Random(seed));
    IntakeTest fresh = new IntakeTest();

    shuffled.forEach(record -> fresh.intake.accept(record, DAY));
    fresh.intake.finish(DAY + HOUR - 1);

    assertThat(fresh.ranges)
        .containsExactly(
            "0..16 20.0 confirmed",
            "16..32 21.0 confirmed",
            "32..36 22.0 confirmed",
            "36..60 22.0 assumed");
    assertThat(fresh.delivered).hasSize(5).doesNotHaveDuplicates();
  }

  @Test
  void aReportThatNeverComesLeavesAGapAndConfirmsNothingAcrossIt() {
    records.stream()
        .filter(record -> record.origin().sequence() != 4)
        .forEach(record -> intake.accept(record, DAY));
    assertThat(ranges).isEmpty();

    intake.giveUpBefore(2 * DAY, 2 * DAY);
    intake.finish(DAY + 36 * MINUTE - 1);

    assertThat(ranges)
        .containsExactly("0..4 20.0 confirmed", "4..32 NaN gap", "32..36 22.0 confirmed");
  }

  @Test
  void aNodeWhoseDescriptionIsLostIsNamedAndItsRecordsDoNotPileUp() {
    LongStream.range(3, 3000)
        .forEach(sequence -> intake.accept(report(sequence, sequence, 2000), DAY));
    int size = StateIo.save(intake::transfer).length;
    LongStream.range(3000, 9000)
        .forEach(sequence -> intake.accept(report(sequence, sequence, 2000), DAY));

    assertThat(intake.undescribedNodes()).containsExactly("#1");
    assertThat(StateIo.save(intake::transfer).length).isLessThan(size + size / 10);
  }

  @Test
  void aReportOfAChannelThatWasNotDescribedIsLeftOut() {
    records.subList(0, 3).forEach(record -> intake.accept(record, DAY));

    intake.accept(
        new Report(origin(3), WINDOW, WINDOW, List.of(new Item.Exact(1, 0, 5, Mark.NONE))), DAY);

    assertThat(ranges).isEmpty();
    assertThat(delivered).noneMatch(Report.class::isInstance);
  }

  @Test
  void afterALostReportTimeIsAGapUntilTheNextRange() {
    records.subList(0, 4).forEach(record -> intake.accept(record, DAY));
    intake.accept(new Report(origin(5), 9 * WINDOW, 9 * WINDOW, List.of()), DAY);

    intake.finish(DAY + 40 * MINUTE - 1);

    assertThat(ranges).containsExactly("0..4 20.0 confirmed", "4..36 NaN gap", "36..40 NaN gap");
  }

  @Test
  void aReportThatComesAfterItWasGivenUpOnIsStillNewsOnce() {
    records.stream()
        .filter(record -> record.origin().sequence() != 4)
        .forEach(record -> intake.accept(record, DAY));
    intake.giveUpBefore(2 * DAY, 2 * DAY);
    Report late =
        new Report(
            origin(4),
            5 * WINDOW,
            5 * WINDOW,
            List.of(new Item.Exact(0, 4 * WINDOW, 8500, Mark.SPIKE)));

    assertThat(intake.accept(late, 3 * DAY)).isTrue();
    assertThat(intake.accept(late, 3 * DAY)).isFalse();
    assertThat(delivered).containsOnlyOnce(late);
    assertThat(ranges).contains("16..16 85.0 confirmed");
  }

  @Test
  void aSlopingRangeDoesNotRunOnThroughTheTimeThatAClockSkips() {
    records.subList(0, 3).forEach(record -> intake.accept(record, DAY));
    intake.accept(
        new Report(origin(3), WINDOW, WINDOW, List.of(new Item.Range(0, 0, 2000, 50, 800))), DAY);
    intake.accept(new ClockMark(origin(4), 5 * MINUTE, DAY + 65 * MINUTE), DAY);
    intake.accept(new Report(origin(5), 2 * WINDOW, 2 * WINDOW, List.of()), DAY);

    intake.finish(DAY);

    assertThat(ranges).containsExactly("0..4 20.0 confirmed", "64..68 21.0 confirmed");
  }

  @Test
  void aBootThatNeverReportedIsAGap() {
    records.subList(0, 3).forEach(record -> intake.accept(record, DAY));
    start(78, DAY + 3 * MINUTE);

    intake.finish(DAY + HOUR);

    assertThat(ranges).containsExactly("0..3 NaN gap");
  }

  @Test
  void aBootWhoseRecordsComeAfterThoseOfTheNextStillEndsThere() {
    start(78, DAY + 40 * MINUTE);
    records.forEach(record -> intake.accept(record, DAY));

    intake.finish(DAY + HOUR);

    assertThat(ranges)
        .containsExactly(
            "0..16 20.0 confirmed",
            "16..32 21.0 confirmed",
            "32..36 22.0 confirmed",
            "36..40 NaN gap");
  }

  @Test
  void manyBootsInAShortTimeCostNoRangeAndLetNoRepeatIn() {
    records.forEach(record -> intake.accept(record, DAY));
    IntStream.range(0, 20)
        .forEach(
            boot ->
                intake.accept(new NodeInfo(new Origin(1, boot, 0), "shed", SECOND, HOUR, 1), DAY));
    start(78, DAY + 40 * MINUTE);

    assertThat(records).noneMatch(record -> intake.accept(record, DAY));
    intake.giveUpBefore(2 * DAY, 2 * DAY);

    assertThat(ranges).endsWith("32..36 22.0 confirmed", "36..40 NaN gap");
  }

  private void start(int boot, long time) {
    intake.accept(new NodeInfo(new Origin(1, boot, 0), "shed", 30 * SECOND, HOUR, 0), DAY);
    intake.accept(new ClockMark(new Origin(1, boot, 1), 0, time), DAY);
  }

  private static Origin origin(long sequence) {
    return new Origin(1, 77, sequence);
  }

  private static Report report(long sequence, long windows, long low) {
    return new Report(
        origin(sequence),
        windows * WINDOW,
        windows * WINDOW,
        List.of(new Item.Range(0, (windows - 1) * WINDOW, low, 50, 0)));
  }
}
