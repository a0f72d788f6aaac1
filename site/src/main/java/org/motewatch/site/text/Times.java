package org.motewatch.site.text;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.site.text.UnusableRow.quote;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.time.Micros;
import org.motewatch.site.text.Conventions.DateOrder;
import org.motewatch.site.text.UnusableRow.Flaw;

/** Reads the times in one column of a table, or in a column of dates and one of clock times. */
public final class Times {
  private static final long EARLIEST = Micros.of(Instant.parse("1900-01-01T00:00:00Z"));
  private static final long LATEST = Micros.of(Instant.parse("2200-01-01T00:00:00Z"));
  private static final Pattern ZONE_IN_HEADING =
      Pattern.compile(
          "(?i)(?:UTC|GMT) ?([+-]\\d\\d?(?::?\\d\\d)?)?"
              + "|((?:Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/[a-z_/-]+)");
  private static final Pattern ORDER_IN_HEADING =
      Pattern.compile("\\b([DMY])\\1{0,3}[-/.]([DM])\\2?[-/.]([DY])");

  private final Delimited table;
  private final int dateColumn;
  private final int timeColumn;
  private final DateOrders orders;
  private final Optional<ZoneId> zone;
  private final NumericTimes numeric;
  private final LocalTimes localTimes = new LocalTimes();
  private final Optional<DateOrder> statedOrder;
  private @Nullable DateOrder order;
  private boolean zoneless;

  /** Rows repeat their neighbours' dates, and often their times. */
  private String lastText = "\n";

  private String lastDateText = "";
  private String lastDate = "";
  private long lastMidnight;
  private long lastTime;
  private ZoneId lastZone = ZoneOffset.UTC;
  private boolean wholeDay;

  /** {@code dateColumn} is -1 unless the date stands apart. The table must be at its header. */
  public Times(
      Delimited table,
      List<String> header,
      int dateColumn,
      int timeColumn,
      Conventions conventions,
      DateOrders orders) {
    this.table = table;
    this.dateColumn = dateColumn;
    this.timeColumn = timeColumn;
    this.orders = orders;
    this.zone = zoneIn(header.get(timeColumn)).or(conventions::zone);
    this.statedOrder =
        conventions
            .dateOrder()
            .or(() -> orderIn(header.get(dateColumn < 0 ? timeColumn : dateColumn)));
    this.numeric =
        NumericTimes.of(
            header.get(timeColumn),
            table.preview().stream().limit(200).map(row -> row.cell(timeColumn)).toList());
  }

  /**
   * The time of the present row. Each series passes the hour that summer time repeats by itself.
   */
  public long read(Supplier<String> series) throws UnusableRow {
    String text = table.row().cell(timeColumn);
    String dateText = table.row().cell(dateColumn);
    if (!text.equals(lastText) || !dateText.equals(lastDateText)) {
      lastText = "\n";
      parse(dateText, text);
      lastText = text;
      lastDateText = dateText;
    }
    return localTimes.toUtc(lastTime, lastZone, table.row(), series);
  }

  /** The same, but a date with no time of day stands for the last moment of that day. */
  public long readEnd(Supplier<String> series) throws UnusableRow {
    long time = read(series);
    return wholeDay ? localTimes.toUtc(lastTime + DAY - 1, lastZone, table.row(), series) : time;
  }

  /** What was chosen where the times themselves did not say; empty if they all did. */
  public List<String> assumptions() {
    String zoneNote =
        zone.map(
                known ->
                    "times with no offset are in " + (known.equals(ZoneOffset.UTC) ? "UTC" : known))
            .orElse("times with no offset are taken as UTC; --timezone says otherwise");
    return Stream.of(
            zoneless ? zoneNote : "",
            order == null ? "" : "dates are in the order " + order.name().toLowerCase(Locale.ROOT),
            numeric == NumericTimes.SERIAL ? "times are a spreadsheet's serial days" : "")
        .filter(note -> !note.isEmpty())
        .toList();
  }

  private void parse(String dateText, String text) throws UnusableRow {
    boolean clockAlone = !dateText.isEmpty() && text.length() > 2 && text.lastIndexOf(':', 2) > 0;
    Optional<Stamp> stamp;
    if (clockAlone) {
      stamp =
          dateText.equals(lastDate)
              ? Optional.of(new Stamp(dateText, text))
              : Stamp.of(dateText).map(date -> new Stamp(date.date(), text));
    } else {
      stamp = Stamp.of(text, lastDate);
    }
    String written = clockAlone ? dateText + " " + text : text;
    if (stamp.isPresent()) {
      parse(stamp.get(), written);
    } else {
      parseNumber(dateText, written);
    }
    if (lastTime < EARLIEST || lastTime >= LATEST) {
      throw new UnusableRow(
          Flaw.TIME, "the time " + quote(written) + " is not between the years 1900 and 2200");
    }
  }

  private void parse(Stamp stamp, String written) throws UnusableRow {
    if (!stamp.date().equals(lastDate)) {
      DateOrder assumed = statedOrder.orElse(DateOrder.DMY);
      lastMidnight =
          stamp
                  .day(stamp.needsOrder() ? order(stamp) : assumed)
                  .orElseThrow(() -> notATime(written))
                  .toEpochDay()
              * DAY;
      lastDate = stamp.date();
    }
    Clock clock = Clock.of(stamp.clock()).orElseThrow(() -> notATime(written));
    if (clock.abbreviated() && zone.isEmpty()) {
      throw table.problemInRow(
          "the letters in "
              + quote(written)
              + " do not settle its time zone; name it with --timezone");
    }
    lastTime = lastMidnight + clock.sinceMidnight();
    lastZone = clock.zone().orElseGet(this::localZone);
    wholeDay = stamp.clock().isEmpty();
  }

  private void parseNumber(String dateText, String text) throws UnusableRow {
    OptionalLong time = numeric.read(text);
    // Beside a date, 1430 or 14 is a time of day in some spelling, and not a second of 1970.
    if (time.isEmpty() || (!dateText.isEmpty() && text.length() < 9)) {
      throw notATime(text);
    }
    lastTime = time.getAsLong();
    lastZone = numeric.isLocal() ? localZone() : ZoneOffset.UTC;
    wholeDay = false;
  }

  private ZoneId localZone() {
    zoneless = true;
    return zone.orElse(ZoneOffset.UTC);
  }

  private DateOrder order(Stamp stamp) {
    if (order == null) {
      order =
          statedOrder
              .or(() -> orders.of(table.file()))
              .orElseThrow(
                  () ->
                      table.problemInRow(
                          "the dates do not show whether the day or the month comes first in "
                              + quote(stamp.date())
                              + "; say --date-order dmy, mdy or ymd"));
    }
    return order;
  }

  /** As in {@code Date (DD/MM/YYYY)}. */
  private static Optional<DateOrder> orderIn(String heading) {
    Matcher found = ORDER_IN_HEADING.matcher(heading.toUpperCase(Locale.ROOT));
    String letters = found.find() ? found.group(1) + found.group(2) + found.group(3) : "";
    return Stream.of(DateOrder.values()).filter(order -> order.name().equals(letters)).findFirst();
  }

  private static Optional<ZoneId> zoneIn(String heading) {
    Matcher found = ZONE_IN_HEADING.matcher(heading);
    try {
      if (!found.find()) {
        return Optional.empty();
      } else if (found.group(2) != null) {
        return Optional.of(ZoneId.of(found.group(2)));
      }
      return Optional.of(found.group(1) == null ? ZoneOffset.UTC : Clock.offset(found.group(1)));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static UnusableRow notATime(String text) {
    return new UnusableRow(
        Flaw.TIME,
        text.isEmpty()
            ? "it has no time"
            : "the time "
                + quote(text)
                + " is not like 2026-05-31T14:05:00Z, 31.05.2026 14:05 or Unix seconds");
  }
}
