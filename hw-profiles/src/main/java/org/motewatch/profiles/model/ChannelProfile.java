package org.motewatch.profiles.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.motewatch.protocol.record.ChannelInfo;

/**
 * What is known of a kind of sensor. docs/profiles.md explains each component.
 *
 * @param tolerance 0 where it is to be learned from the readings
 * @param notable 0 where it follows from the tolerance
 * @param held whether the device reports only changes, and its last value is repeated for it
 */
public record ChannelProfile(
    String name,
    Quantity quantity,
    String unit,
    double min,
    double max,
    double maxRate,
    int decimals,
    double tolerance,
    double notable,
    boolean smooth,
    boolean circular,
    double restsBelow,
    double restsAbove,
    boolean held) {

  private static final int TOLERANCES_PER_NOTABLE = 3;
  private static final MathContext CONVERTED = new MathContext(5);

  /** A channel of which only the name is known. */
  public static ChannelProfile unknown(String name, int decimals) {
    return unknown(name, "", decimals);
  }

  private static ChannelProfile unknown(String name, String unit, int decimals) {
    double any = Double.POSITIVE_INFINITY;
    return new ChannelProfile(
        name, Quantity.OTHER, unit, -any, any, any, decimals, 0, 0, true, false, -any, any, false);
  }

  /** The least change that matters to an owner, given the tolerance in force. */
  public double notableAt(double toleranceInForce) {
    return Math.max(notable, TOLERANCES_PER_NOTABLE * toleranceInForce);
  }

  /** Whether a repeat of this value says nothing, as none does that is only held. */
  public boolean restsAt(double value) {
    return held || isRestingValue(value);
  }

  /** Whether a sound sensor may show this value for hours: darkness, fog, an unknown gauge at 0. */
  public boolean isRestingValue(double value) {
    return value <= restsBelow
        || value >= restsAbove
        || (value == 0 && (unit.isEmpty() || (Double.isInfinite(min) && Double.isInfinite(max))));
  }

  /** False for a charge or a link's quality, which may rest, leap, and have any value. */
  public boolean isJudged() {
    return smooth || !held || Double.isFinite(min) || Double.isFinite(max);
  }

  /** The shortest way to make this change, which on a compass may lead through north. */
  public double shortest(double change) {
    return circular ? Math.IEEEremainder(change, max - min) : change;
  }

  public double countsPerUnit() {
    return ChannelInfo.countsPerUnit(decimals);
  }

  /**
   * Gives an air temperature in Celsius, or a relative humidity in percent, whatever its own unit.
   */
  public DoubleUnaryOperator toStandard() {
    Unit standard = quantity == Quantity.AIR_TEMPERATURE ? Unit.CELSIUS : Unit.PERCENT;
    Unit own = Unit.spelt(unit).orElse(standard);
    return own.convertsTo(standard) ? value -> own.convert(value, standard) : value -> value;
  }

  /** The same kind of sensor under the name that a site gives it. */
  public ChannelProfile named(String newName) {
    return with(newName, unit, decimals, tolerance, held);
  }

  /** With another tolerance, and a resolution fine enough for it. */
  public ChannelProfile withTolerance(double newTolerance) {
    int needed = (int) Math.ceil(Math.log10(4 / newTolerance));
    return with(name, unit, Math.max(decimals, needed), newTolerance, held);
  }

  /** The same sensor on a device that reports only changes. */
  public ChannelProfile asHeld() {
    return with(name, unit, decimals, tolerance, true);
  }

  /**
   * With its limits and tolerances in another unit. If there is no conversion, they say nothing of
   * such values, and the channel is an unknown one with so many decimals.
   */
  public ChannelProfile in(String newUnit, int decimalsIfUnknown) {
    Optional<Unit> from = Unit.spelt(unit);
    Optional<Unit> to = Unit.spelt(newUnit);
    if (newUnit.isEmpty()
        || newUnit.equalsIgnoreCase(unit)
        || (to.isPresent() && to.equals(from))) {
      return this;
    } else if (unit.isEmpty()) {
      return with(name, newUnit, decimals, tolerance, held);
    } else if (from.isPresent() && to.isPresent() && from.get().convertsTo(to.get())) {
      return converted(from.get(), to.get());
    }
    return unknown(name, newUnit, decimalsIfUnknown);
  }

  private ChannelProfile converted(Unit from, Unit to) {
    return new ChannelProfile(
        name,
        quantity,
        to.symbol(),
        tidy(from.convert(min, to)),
        tidy(from.convert(max, to)),
        from.convertChange(maxRate, to),
        carried(decimals + (int) Math.round(Math.log10(to.convertChange(1, from)))),
        tidy(from.convertChange(tolerance, to)),
        tidy(from.convertChange(notable, to)),
        smooth,
        circular,
        tidy(from.convert(restsBelow, to)),
        tidy(from.convert(restsAbove, to)),
        held);
  }

  private static double tidy(double value) {
    return Double.isFinite(value) ? new BigDecimal(value).round(CONVERTED).doubleValue() : value;
  }

  private static int carried(int decimals) {
    return Math.max(-ChannelInfo.MAX_DECIMALS, Math.min(ChannelInfo.MAX_DECIMALS, decimals));
  }

  private ChannelProfile with(
      String newName, String newUnit, int newDecimals, double newTolerance, boolean newHeld) {
    return new ChannelProfile(
        newName,
        quantity,
        newUnit,
        min,
        max,
        maxRate,
        carried(newDecimals),
        newTolerance,
        notable,
        smooth,
        circular,
        restsBelow,
        restsAbove,
        newHeld);
  }
}
