package org.motewatch.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.daemon.AgentDaemon;
import org.motewatch.agent.tools.Arguments;
import org.motewatch.agent.tools.Doctor;
import org.motewatch.agent.tools.TraceTool;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Lines;
import org.motewatch.profiles.station.Service;
import org.motewatch.profiles.station.StationFile;

/** The motewatch-agent command. Exit status: 0 done, 2 bad usage or input, 1 anything else. */
public final class AgentMain {
  private static final String USAGE =
      """
      Usage: motewatch-agent COMMAND

        run CONFIG [--trace FILE]   Sample, relay and report, until stopped.
        doctor [CONFIG]             Check ports, sensors and the link to the parent.
        trace record|decode|play    Record a radio's bytes, explain them, or play them back.

      CONFIG is the node's file from 'motewatch provision'.

      Examples:
        motewatch-agent doctor shed.properties
        motewatch-agent run shed.properties
      """;

  private AgentMain() {}

  public static void main(String[] args) throws InterruptedException {
    PrintWriter out =
        new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, UTF_8)), true);
    int status;
    try {
      status = execute(List.of(args), out);
    } catch (InputException e) {
      System.err.println("motewatch-agent: " + Lines.printable(String.valueOf(e.getMessage())));
      status = 2;
    } catch (IOException e) {
      System.err.println("motewatch-agent: " + e);
      status = 1;
    }
    out.flush();
    System.exit(status);
  }

  private static int execute(List<String> args, PrintWriter out)
      throws IOException, InterruptedException {
    String command = args.isEmpty() ? "" : args.get(0);
    List<String> rest = args.subList(Math.min(1, args.size()), args.size());
    if (command.equals("doctor")) {
      return Doctor.run(rest, out);
    } else if (command.equals("trace")) {
      return TraceTool.run(rest, out);
    } else if (Arguments.wantHelp(args)) {
      out.print(USAGE);
      return 0;
    } else if (!command.equals("run")) {
      throw new InputException(
          "the command must be run, doctor or trace (see motewatch-agent --help)");
    }
    Arguments arguments = new Arguments(rest, "run CONFIG [--trace FILE]");
    AgentConfig config = AgentConfig.of(StationFile.read(Path.of(arguments.word(0))));
    Service.runUntilSignalled(
        config.station(), () -> new AgentDaemon(config, arguments.option("--trace").map(Path::of)));
    return 0;
  }
}
