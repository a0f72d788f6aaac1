package org.motewatch.gateway.core.alarm;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.SnapshotException;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.record.LimitStatus.Side;

/**
 * Makes stretches of what version 1 of the wire and of the database say. They know only the first
 * reading of an alarm and its end.
 */
public final class FirstVersionAlarms {

  /**
   * What follows the channel's name in the reason of an open alarm, which alone holds its value.
   */
  private static final Pattern REASON =
      Pattern.compile(" went (above|below) the limit of (-?[\\d.]+).*, to (-?\\d+(?:\\.\\d+)?).*");

  private FirstVersionAlarms() {}

  /** Passes over the alarms in a judge's saved state. The database has them too. */
  public static void skipSaved(StateIo io) {
    for (int left = io.version() == 1 ? io.i32(0) : 0; left > 0; left--) {
      io.i64(0); // The node and the boot.
      io.i64(0); // The sequence number.
      io.text(""); // The node's name.
      io.text(""); // The channel.
      io.flag(false); // The limit's side.
      io.f64(0); // Its threshold.
      io.i64(0); // The time.
      io.f64(0); // The value.
      io.flag(false); // Whether it is over.
    }
  }

  /** Goes on with an alarm that a database holds as open. */
  static void adopt(News.Incident incident, ChannelAlarms channel) {
    Matcher said = REASON.matcher(incident.finding().reason().substring(channel.channel.length()));
    if (!said.matches()) {
      throw new SnapshotException("has an alarm that cannot be read, number " + incident.id());
    }
    Limit limit = new Limit(said.group(1).equals("above"), Double.parseDouble(said.group(2)));
    BigDecimal value = new BigDecimal(said.group(3));
    long counts = value.unscaledValue().longValue();
    long start = incident.finding().start();
    LimitStatus status =
        new LimitStatus(limit, Side.PAST, false, false, true, false, start, start, counts, counts);
    channel
        .limit(limit)
        .adopt(incident, new Stretch(status, Moment.ofGateway(start), value.scale()));
  }

  static void add(Alarm alarm, Moment at, int decimals, ChannelAlarms channel) {
    if (channel.isDropped(alarm.limit())) {
      return;
    }
    Stretches stretches = channel.limit(alarm.limit()).stretches;
    Optional<LimitStatus> before = stretches.lastBy(at).map(stretch -> stretch.status);
    Optional<LimitStatus> raised =
        before.filter(
            status ->
                status.raised()
                    && !status.over()
                    && (alarm.over() || status.since() == alarm.tick()));
    stretches.add(
        new Stretch(
            new LimitStatus(
                alarm.limit(),
                alarm.over() ? Side.BACK : Side.PAST,
                raised.map(LimitStatus::continues).orElse(before.isEmpty()),
                false,
                true,
                alarm.over(),
                raised.map(LimitStatus::since).orElse(alarm.tick()),
                alarm.tick(),
                raised.map(LimitStatus::first).orElse(alarm.value()),
                alarm.value()),
            at,
            decimals));
    channel.publish();
  }

  /**
   * A boot that starts inside a limit never says so, but a range that begins well inside shows it.
   */
  static void add(Item.Range range, Moment at, Description description, ChannelAlarms channel) {
    for (LimitIncidents one : channel.limits()) {
      double nearest =
          List.of(range.low(), range.low() + range.width()).stream()
              .mapToDouble(
                  edge -> one.limit.excess(description.value(range.channel(), (double) edge)))
              .max()
              .orElseThrow();
      if (one.isOpen()
          && nearest <= -channel.notable()
          && one.stretches.lastBy(at.atTick(Long.MAX_VALUE)).isEmpty()) {
        one.stretches.add(new Stretch(LimitStatus.clear(one.limit), at, 0));
      }
    }
    channel.publish();
  }
}
