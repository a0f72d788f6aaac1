package org.motewatch.agent.core.regress;

import static org.motewatch.agent.core.regress.Moves.last;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Mark;

/**
 * Sorts a channel's readings into sound ones and spikes. A reading far from the sliding line waits
 * until the next ones tell: if the line resumes it was a spike, and if several agree with it the
 * channel has moved. Only sound readings enter the fit.
 */
final class Regression {
  private static final int FIT = 8;
  private static final int AGREEING = 4;
  private static final int MOST_WAITING = 16;
  private static final int MEMORY = 32;
  private static final double GATE_IN_NOTABLES = 1.5;
  private static final double GATE_IN_SCATTERS = 6;

  /** Above this share of spikes, chance agreement and chance nearness become likely. */
  private static final double MUCH_GARBAGE = 0.15;

  private static final double SOME_GARBAGE = 0.05;
  private static final double WARY_GROWTH = 1.3;
  private static final double SURE_SLOPE_IN_ERRORS = 4;
  private static final int LASTING_REPEATS = 32;

  /** After a gap of this many periods the line says nothing. */
  private static final int STALE_PERIODS = 64;

  /** Receives each reading once, in order. */
  interface Sink {
    void settled(Reading reading);

    void stepped(long tick, double size, long sinceOldLevel);
  }

  private final Screen screen;
  private final long period;
  private final Sink sink;
  private final ArrayList<Reading> fit = new ArrayList<>();
  private final ArrayList<Reading> waiting = new ArrayList<>();
  private double scatter;
  private double lastValue = Double.NaN;
  private int repeats;

  /** The share of spikes of late. A channel has to earn trust. */
  private double garbage = 1.2 * MUCH_GARBAGE;

  Regression(Screen screen, long period, Sink sink) {
    this.screen = screen;
    this.period = period;
    this.sink = sink;
  }

  void offer(Reading reading) {
    repeats = reading.value() == lastValue ? Math.min(LASTING_REPEATS, repeats + 1) : 1;
    lastValue = reading.value();
    if (waiting.isEmpty()
        && !fit.isEmpty()
        && reading.tick() - latest().tick() > STALE_PERIODS * period) {
      fit.clear();
    }
    if (reading.mark() == Mark.NONE && continuesLine(reading)) {
      dismiss(waiting.size());
      accept(reading);
      return;
    }
    waiting.add(reading);
    if (reading.mark() != Mark.NONE) {
      dismiss(waiting.size() == 1 ? 1 : 0);
    } else {
      followIfMoved();
    }
    dismiss(waiting.size() - MOST_WAITING);
  }

  /** Takes a reading as sound without a test, as in noise, where single spikes mean nothing. */
  void trust(Reading reading) {
    release();
    fit.clear();
    sink.settled(reading);
  }

  /** Lets the waiting readings go unmarked, since nothing has come to say what they are. */
  void release() {
    List<Reading> released = List.copyOf(waiting);
    waiting.clear();
    released.forEach(sink::settled);
  }

  long oldestWaiting() {
    return waiting.isEmpty() ? NEVER : waiting.get(0).tick();
  }

  private boolean continuesLine(Reading reading) {
    if (fit.isEmpty()) {
      return false;
    }
    Reading latest = latest();
    long elapsed = reading.tick() - latest.tick();
    double gate = gate();
    double change = reading.value() - latest.value();
    if (screen.isTooFast(change, elapsed)) {
      return false;
    }
    // Among much garbage, the last reading may be some that slipped in.
    boolean wary = garbage > MUCH_GARBAGE && fit.size() >= 3;
    if (Math.abs(reading.value() - (wary ? middleOfLastThree() : latest.value())) <= gate) {
      return true;
    }
    Line line = Line.through(fit);
    if (wary && Math.abs(line.slope()) <= SURE_SLOPE_IN_ERRORS * line.slopeError()) {
      return false;
    }
    double expected = line.at(latest.tick() + Math.min(elapsed, FIT * period)) - latest.value();
    return change >= Math.min(0, expected) - gate && change <= Math.max(0, expected) + gate;
  }

  private Reading latest() {
    return fit.get(fit.size() - 1);
  }

  private double middleOfLastThree() {
    double a = fit.get(fit.size() - 3).value();
    double b = fit.get(fit.size() - 2).value();
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), latest().value()));
  }

  private double gate() {
    double floor = GATE_IN_NOTABLES * screen.notable() * (garbage > MUCH_GARBAGE ? 0.5 : 1);
    return Math.max(floor, GATE_IN_SCATTERS * scatter);
  }

  private void followIfMoved() {
    Moves moves = new Moves(waiting, gate(), period);
    List<Reading> moved = findMove(moves);
    if (moved.isEmpty() || isFrozen(last(waiting).value())) {
      return;
    }
    Reading before = fit.isEmpty() ? null : latest();
    if (before != null && screen.profile().held()) {
      // So few values are told that none can be said to lie off the way.
      moved = waiting.stream().filter(reading -> reading.mark() == Mark.NONE).toList();
    } else if (before != null) {
      moves.addApproach(before, moved);
    }
    Reading first = moved.get(0);
    boolean isStep = before != null && Moves.isStep(before, moved);
    List<Reading> all = List.copyOf(waiting);
    waiting.clear();
    fit.clear();
    for (Reading reading : all) {
      if (!moved.contains(reading)) {
        reject(reading);
      } else if (reading.equals(first) && (isStep || before == null)) {
        if (before != null) {
          sink.stepped(first.tick(), first.value() - before.value(), first.tick() - before.tick());
        }
        accept(reading.startingLevel());
      } else {
        accept(reading);
      }
    }
  }

  /** The readings that show a move, or none. */
  private List<Reading> findMove(Moves moves) {
    boolean much = garbage > MUCH_GARBAGE;
    int needed = much ? AGREEING + 1 : AGREEING;
    List<Reading> level = moves.level(needed);
    if (!level.isEmpty()) {
      return level;
    }
    List<Reading> run = much ? moves.line(needed) : moves.ramp(needed, screen);
    return run.isEmpty()
            || fit.isEmpty()
            || garbage < SOME_GARBAGE
            || moves.leadsFrom(latest(), run)
        ? run
        : List.of();
  }

  /**
   * A restless sensor that leaps and then repeats itself exactly has not moved, unless that lasts.
   */
  private boolean isFrozen(double value) {
    return repeats >= AGREEING - 1
        && repeats < LASTING_REPEATS
        && scatter > 2 * screen.quantum()
        && !screen.profile().restsAt(value);
  }

  private void dismiss(int oldest) {
    for (int i = 0; i < oldest && !waiting.isEmpty(); i++) {
      reject(waiting.remove(0));
    }
  }

  private void reject(Reading reading) {
    garbage += (1 - garbage) / MEMORY;
    sink.settled(reading.mark() == Mark.NONE ? reading.marked(Mark.SPIKE) : reading);
  }

  private void accept(Reading reading) {
    // A value that is merely held says nothing of how much the readings scatter.
    if (!fit.isEmpty() && !(screen.profile().held() && reading.value() == latest().value())) {
      // Garbage that falls near the line must not widen the gate, and so let in more.
      double most =
          garbage > MUCH_GARBAGE ? Math.max(WARY_GROWTH * scatter, screen.quantum()) : gate();
      scatter += (Math.min(most, Math.abs(reading.value() - latest().value())) - scatter) / MEMORY;
    }
    garbage -= garbage / MEMORY;
    if (fit.size() == FIT) {
      fit.remove(0);
    }
    fit.add(reading);
    sink.settled(reading);
  }
}
