package org.motewatch.gateway.core.news;

import java.util.List;
import org.motewatch.gateway.core.snapshot.StateIo;

/**
 * What an incident says.
 *
 * @param start backdated to the onset
 * @param end NEVER while it lasts
 * @param confidence from 0 to 1
 * @param reason a sentence that gives the evidence
 */
public record Finding(
    Verdict verdict,
    Kind kind,
    List<String> nodes,
    List<String> channels,
    long start,
    long end,
    double confidence,
    String reason) {

  public static final Finding BLANK =
      new Finding(Verdict.DOUBTFUL, Kind.NONE, List.of(), List.of(), 0, 0, 0, "");

  public Finding endedAt(long time) {
    return new Finding(
        verdict, kind, nodes, channels, start, Math.max(start, time), confidence, reason);
  }

  public Finding transfer(StateIo io) {
    return new Finding(
        io.constant(verdict),
        io.constant(kind),
        io.texts(nodes),
        io.texts(channels),
        io.i64(start),
        io.i64(end),
        io.f64(confidence),
        io.text(reason));
  }
}
