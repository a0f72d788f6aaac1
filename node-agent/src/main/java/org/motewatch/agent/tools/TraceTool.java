package org.motewatch.agent.tools;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Line;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.trace.Trace;
import org.motewatch.profiles.trace.TraceDecoder;
import org.motewatch.profiles.trace.TraceWriter;

/** Records a port's bytes with their timing, explains a trace, or plays one back. */
public final class TraceTool {
  private static final String RECORD =
      "trace record PORT --radio PROFILE --out FILE [--seconds N] [--profiles FILE]";
  private static final String DECODE = "trace decode FILE";
  private static final String PLAY = "trace play FILE PORT [--speed X]";

  private static final List<String> HELP =
      List.of(
          "Usage:",
          "  " + RECORD,
          "      Listens, and sends nothing. For both directions, run a daemon with --trace FILE.",
          "  " + DECODE,
          "      A line for each packet. Frames stay sealed, so only their headers show.",
          "  " + PLAY,
          "      Writes what the radio said to the port, with its timing.",
          "",
          "Examples:",
          "  trace record /dev/ttyUSB0 --radio telosb --seconds 60 --out mote.trace",
          "  trace decode mote.trace");

  private TraceTool() {}

  public static int run(List<String> args, PrintWriter out) throws InterruptedException {
    if (Arguments.wantHelp(args)) {
      HELP.forEach(out::println);
      return 0;
    }
    List<String> rest = args.subList(Math.min(1, args.size()), args.size());
    switch (args.isEmpty() ? "" : args.get(0)) {
      case "record" -> record(new Arguments(rest, RECORD), out);
      case "decode" ->
          TraceDecoder.decode(
              Trace.read(Path.of(new Arguments(rest, DECODE).word(0))), out::println);
      case "play" -> play(new Arguments(rest, PLAY));
      default -> throw new InputException("trace must be followed by record, decode or play");
    }
    return 0;
  }

  private static void record(Arguments arguments, PrintWriter out) {
    PortName port = PortName.parse(arguments.word(0));
    RadioProfile radio =
        arguments
            .option("--profiles")
            .map(file -> Profiles.extendedBy(Path.of(file)))
            .orElseGet(Profiles::builtIn)
            .radio(arguments.required("--radio"));
    Path file = Path.of(arguments.required("--out"));
    double end =
        (double) Daemons.micros()
            + arguments.positive("--seconds", Double.POSITIVE_INFINITY) * (double) SECOND;
    long total = 0;
    try (Line line = port.open(radio.baud());
        TraceWriter trace =
            TraceWriter.create(file, Trace.dialect(radio, port.sort() == PortName.Sort.SF))) {
      out.println("Recording " + port + " to " + file + ". Ctrl-C ends it.");
      byte[] buffer = new byte[512];
      while ((double) Daemons.micros() < end) {
        int count = line.read(buffer);
        trace.add(false, buffer, count);
        total += count;
      }
    } catch (IOException e) {
      throw new InputException(port + ": " + e.getMessage());
    }
    out.println("Recorded " + total + " bytes.");
  }

  private static void play(Arguments arguments) throws InterruptedException {
    Trace trace = Trace.read(Path.of(arguments.word(0)));
    PortName port = PortName.parse(arguments.word(1));
    double speed = arguments.positive("--speed", 1);
    int baud = trace.radio().baud();
    try (Line line = port.open(baud)) {
      long start = Daemons.micros();
      long drained = start;
      for (Trace.Burst burst : trace.bursts()) {
        if (!burst.toRadio()) {
          TimeUnit.MICROSECONDS.sleep(
              start + (long) ((double) burst.time() / speed) - Daemons.micros());
          line.write(burst.bytes());
          drained = Math.max(drained, Daemons.micros()) + 10 * SECOND * burst.bytes().length / baud;
        }
      }
      // Closing a port discards what it has not sent.
      TimeUnit.MICROSECONDS.sleep(drained + 200 * MILLISECOND - Daemons.micros());
    } catch (IOException e) {
      throw new InputException(port + ": " + e.getMessage());
    }
  }
}
