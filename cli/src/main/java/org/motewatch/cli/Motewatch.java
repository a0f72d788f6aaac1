package org.motewatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Lines;
import org.motewatch.testbed.replay.WarmUp;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;

/** The entry point. Exit status: 0 done, 2 bad usage or input, 1 anything else. */
@Command(
    name = "motewatch",
    description =
        "Tells which sensor readings are wrong and which show something really happening, while the radios stay quiet.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch demo",
      "  motewatch watch mqtt://localhost",
      "  motewatch replay readings.csv --layout layout.csv --out out",
      "  motewatch provision --example > site.toml",
      "  motewatch status",
      "  motewatch replay --help"
    })
public final class Motewatch {
  private static final int BAD_INPUT = 2;
  private static final int FAILED = 1;
  private static final int NAME_WIDTH = 14;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  public static void main(String[] args) {
    if (args.length > 1 && args[0].equals("replay")) {
      WarmUp.start();
    }
    CommandLine line = commandLine(args);
    int status = line.execute(args);
    line.getOut().flush();
    System.exit(status);
  }

  static CommandLine commandLine(String... args) {
    CommandLine line = new CommandLine(new Motewatch());
    Map<String, List<Object>> groups = new LinkedHashMap<>();
    groups.put(
        "Try",
        List.of(new DemoCommand(), new WatchCommand(), new ExampleCommand(), new ReplayCommand()));
    groups.put(
        "Deploy",
        List.of(
            new ProvisionCommand(),
            new GatewayCommand(),
            new ToolCommand.DoctorCommand(),
            new ToolCommand.TraceCommand(),
            new CompletionCommand()));
    groups.put(
        "Operate",
        List.of(
            new StatusCommand(),
            new IncidentsCommand(),
            new AlertCommand(),
            new ExportCommand(),
            new BackupCommand()));
    groups.put(
        "Research",
        List.of(
            new ScoreCommand(),
            new PlanCommand(),
            new ExperimentCommand(),
            new RulesCommand(),
            new BenchmarkCommand()));
    needed(groups.values().stream().flatMap(List::stream).toList(), args)
        .forEach(line::addSubcommand);
    line.getHelpSectionMap().remove(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING);
    line.getHelpSectionMap()
        .put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, help -> commandList(help, groups));
    line.setOut(
            new PrintWriter(
                new BufferedWriter(
                    new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
                true))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (problem, given) -> {
              CommandLine failed = problem.getCommandLine();
              return fail(
                  failed,
                  problem.getMessage()
                      + " (see "
                      + failed.getCommandSpec().qualifiedName()
                      + " --help)",
                  BAD_INPUT);
            })
        .setExecutionExceptionHandler(
            (problem, failed, parsed) -> {
              if (problem instanceof InputException) {
                return fail(failed, String.valueOf(problem.getMessage()), BAD_INPUT);
              } else if (problem instanceof DatabaseException) {
                return fail(failed, String.valueOf(problem.getMessage()), FAILED);
              } else if (problem instanceof IOException
                  || problem instanceof UncheckedIOException) {
                return fail(
                    failed,
                    (problem.getCause() == null ? problem : problem.getCause()).toString(),
                    FAILED);
              }
              throw problem;
            });
    addHelpBelow(line);
    line.getCommandSpec()
        .version("motewatch " + Motewatch.class.getPackage().getImplementationVersion());
    return line;
  }

  /** Picocli is slow to read a command's options, so it is given only the one that is named. */
  private static List<Object> needed(List<Object> commands, String... args) {
    for (Object command : commands) {
      if (args.length > 0
          && !(command instanceof CompletionCommand)
          && command.getClass().getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return commands;
  }

  private static void addHelpBelow(CommandLine parent) {
    for (CommandLine command : parent.getSubcommands().values()) {
      if (!(command.getCommand() instanceof ToolCommand)) {
        command
            .getCommandSpec()
            .addOption(
                OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
      }
      addHelpBelow(command);
    }
  }

  private static String commandList(Help help, Map<String, List<Object>> groups) {
    StringBuilder text = new StringBuilder();
    groups.forEach(
        (heading, commands) -> {
          Help.TextTable table =
              Help.TextTable.forColumns(
                  help.colorScheme(),
                  new Help.Column(NAME_WIDTH, 2, Help.Column.Overflow.SPAN),
                  new Help.Column(
                      help.commandSpec().usageMessage().width() - NAME_WIDTH,
                      0,
                      Help.Column.Overflow.WRAP));
          table.indentWrappedLines = 0;
          help.subcommands()
              .forEach(
                  (name, command) -> {
                    if (commands.contains(command.commandSpec().userObject())) {
                      table.addRowValues(
                          name, command.commandSpec().usageMessage().description()[0]);
                    }
                  });
          text.append(help.createHeading("%n" + heading + ":%n")).append(table);
        });
    return text.toString();
  }

  private static int fail(CommandLine command, String why, int status) {
    command.getErr().println("motewatch: " + Lines.printable(why));
    return status;
  }
}
