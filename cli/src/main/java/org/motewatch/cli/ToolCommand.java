package org.motewatch.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.motewatch.agent.tools.Doctor;
import org.motewatch.agent.tools.TraceTool;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** The commands that the agent has too. They read their own arguments, and give their own help. */
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
abstract class ToolCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Unmatched List<String> args = new ArrayList<>();

  @Command(
      name = "doctor",
      description = "Check ports, sensors, a configuration and the link to the parent.")
  static final class DoctorCommand extends ToolCommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
      return Doctor.run(args, spec.commandLine().getOut());
    }
  }

  @Command(name = "trace", description = "Record a radio's bytes, explain them, or play them back.")
  static final class TraceCommand extends ToolCommand {
    @Override
    public Integer call() throws InterruptedException {
      return TraceTool.run(args, spec.commandLine().getOut());
    }
  }
}
