package org.motewatch.lab.benchmark;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.motewatch.lab.results.Results;

/** What a whole process took: time on the wall clock, and its largest resident set. */
record Cost(double seconds, double mebibytes) {
  /** Of the times and of the sizes, each apart. */
  static Cost median(List<Cost> runs) {
    return new Cost(middle(runs, Cost::seconds), middle(runs, Cost::mebibytes));
  }

  private static double middle(List<Cost> runs, ToDoubleFunction<Cost> figure) {
    return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
  }

  @Override
  public String toString() {
    return Results.fixed(seconds, seconds < 10 ? 2 : 1)
        + " s, "
        + Results.fixed(mebibytes, 0)
        + " MiB";
  }
}
