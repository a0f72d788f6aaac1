package org.motewatch.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.motewatch.testbed.demo.Demo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Watch a real gateway and agents judge a generated site, in fast time.",
    footerHeading = "%nExamples:%n",
    footer = {"  motewatch demo", "  motewatch demo --exit"})
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class DemoCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--exit", description = "End when the story is over, after about 40 seconds.")
  boolean exit;

  @Override
  public Integer call() throws IOException, InterruptedException {
    // The daemons' own lines would bury the incidents.
    System.setProperty("tinylog.level", "error");
    Demo.run(exit, spec.commandLine().getOut()::println);
    return 0;
  }
}
