package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.NEVER;

/** What stands around one core: its power, its disk and its clock. Station 0 is the gateway. */
abstract class Shell {
  /**
   * Where a station's idea of the time comes from.
   *
   * @param read the true time at which the gateway's clock was read
   * @param offset of that clock from true time, then
   */
  record Told(long read, long offset, int hops) {}

  final Ordeal ordeal;
  final int number;

  /** How many causes keep its disk full, and its radio cut off. */
  int diskFull;

  int cutOff;

  /** Those of its next start. */
  Settings settings;

  private int starts;
  private long wakeCall = NEVER;

  Shell(Ordeal ordeal, int number) {
    this.ordeal = ordeal;
    this.number = number;
    this.settings = ordeal.firstSettings;
  }

  abstract boolean isOn();

  final void powerOn() {
    if (!isOn()) {
      starts++;
      wakeCall = NEVER;
      ordeal.radioCheck.restarted(number);
      boot();
      work();
    }
  }

  /** It is given another file, and restarted if it runs. */
  void provision(Settings next) {
    boolean wasOn = isOn();
    powerOff();
    settings = next;
    if (wasOn) {
      powerOn();
    }
  }

  abstract void boot();

  /** Loses all that was only in memory. */
  abstract void powerOff();

  /** Null while it does not know the time. */
  abstract Told told();

  /** Returns whether the core took the frame for authentic. {@code told} is its sender's. */
  abstract boolean receive(byte[] frame, Told told);

  /** Lets the core and the disk do what is due, and asks to be called when more is. */
  abstract void work();

  final long now() {
    return ordeal.agenda.now();
  }

  /** Does nothing if the station has lost power by then. */
  final void inThisBoot(long time, Runnable action) {
    int start = starts;
    ordeal.agenda.at(
        time,
        () -> {
          if (isOn() && starts == start) {
            action.run();
          }
        });
  }

  final void wakeAt(long time) {
    if (time < wakeCall) {
      wakeCall = time;
      inThisBoot(
          time,
          () -> {
            if (wakeCall == time) {
              wakeCall = NEVER;
              work();
            }
          });
    }
  }
}
