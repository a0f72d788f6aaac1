package org.motewatch.agent.tools;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.sensor.Sensor;
import org.motewatch.agent.sensor.SensorSpec;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.profiles.station.StationFile;

/**
 * Finds ports and sensors, checks a station's configuration against them, and says what to mend.
 */
public final class Doctor {
  private static final String USAGE = "doctor [CONFIG] [--seconds N] [--root DIR]";

  private final Findings findings;
  private final HostSurvey host;
  private final long patience;

  private Doctor(Arguments arguments, PrintWriter out) {
    this.findings = new Findings(out);
    this.host = new HostSurvey(Path.of(arguments.option("--root").orElse("/")), findings);
    this.patience = (long) (arguments.positive("--seconds", 20) * (double) SECOND);
  }

  /** Returns 1 if there is a problem. */
  public static int run(List<String> args, PrintWriter out)
      throws IOException, InterruptedException {
    if (Arguments.wantHelp(args)) {
      out.println("Usage: " + USAGE);
      out.println(
          "Lists ports and sensors. With a node's or the gateway's file, also tries its sensors, its radios");
      out.println(
          "and its parent, for up to N seconds each. DIR stands in for / when looking at a mounted card.");
      return 0;
    }
    // Each problem is said once, here, and not in the log as well.
    System.setProperty("tinylog.level", "error");
    Arguments arguments = new Arguments(args, USAGE);
    Doctor doctor = new Doctor(arguments, out);
    doctor.host.listPortsAndSensors();
    if (arguments.wordCount() > 0) {
      try {
        doctor.examine(StationFile.read(Path.of(arguments.word(0))));
      } catch (InputException e) {
        doctor.findings.problem(String.valueOf(e.getMessage()));
      }
    }
    out.println(
        doctor.findings.problems() == 0
            ? "No problem was found."
            : "Mend the lines marked PROBLEM, and run this again.");
    return doctor.findings.problems() == 0 ? 0 : 1;
  }

  private void examine(StationFile station) throws IOException, InterruptedException {
    AgentConfig node = station.isGateway() ? null : AgentConfig.of(station);
    findings.fine(station.file() + " is the configuration of " + station.name());
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(station.file());
    if (permissions.contains(PosixFilePermission.OTHERS_READ)
        || permissions.contains(PosixFilePermission.GROUP_READ)) {
      findings.problem(
          "other users can read the keys in " + station.file() + "; run chmod 600 on it");
    }
    for (StationFile.Attachment radio : station.radios()) {
      if (radio.port().sort() == PortName.Sort.SERIAL) {
        host.checkUart(radio.port().where());
      }
    }
    // A running daemon has the ports, and must not be disturbed.
    StateFolder held = StateFolder.hold(station.state());
    try (held) {
      findings.fine("its state can be kept in " + station.state());
      StateFolder.unpackLibrariesIn(station.state());
      if (node != null) {
        for (SensorSpec sensor : node.sensors()) {
          trySensor(sensor, node);
        }
        for (SourceSpec source : node.sources()) {
          SourceProbe.check(source, node, patience, findings);
        }
      }
      for (StationFile.Attachment radio : station.radios()) {
        if (station.isGateway() && radio.port().sort() == PortName.Sort.TCP) {
          tryListening(radio.port());
        } else {
          LinkProbe.check(radio, patience, findings);
        }
      }
    }
  }

  private void trySensor(SensorSpec spec, AgentConfig node)
      throws IOException, InterruptedException {
    if (spec.sort() == SensorSpec.Sort.CSV) {
      node.openSensors().close();
      findings.fine(spec + " can be played");
      return;
    }
    try (Sensor sensor = spec.open(node.base())) {
      FutureTask<double[]> read = new FutureTask<>(sensor::read);
      Daemons.thread("sensor", read::run).start();
      double[] values = read.get(patience, TimeUnit.MICROSECONDS);
      findings.fine(
          spec
              + " reads "
              + IntStream.range(0, values.length)
                  .mapToObj(c -> spec.channels().get(c) + " " + (float) values[c])
                  .collect(Collectors.joining(", ")));
    } catch (ExecutionException e) {
      findings.problem(spec + ": " + Objects.requireNonNull(e.getCause()).getMessage());
      host.checkOverlay(spec);
    } catch (TimeoutException e) {
      findings.problem(spec + " does not answer; check its wires");
    }
  }

  private void tryListening(PortName port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(port.where(), port.number()));
      findings.fine("it can listen on " + port);
    } catch (IOException e) {
      findings.problem(
          "it cannot listen on "
              + port
              + " ("
              + e.getMessage()
              + "); stop what uses that port, or choose another");
    }
  }
}
