package org.motewatch.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.InputException;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "provision",
    description = "Turn a site file into the gateway's and each node's configuration.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch provision --example > site.toml",
      "  motewatch provision site.toml --out config",
      "  motewatch provision site.toml --out config --rekey shed"
    })
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class ProvisionCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "SITE", arity = "0..1", description = "The site file, in TOML.")
  @Nullable Path site;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where the files go (default: config, beside the site file). Keys that are there are kept.")
  @Nullable Path out;

  @Option(
      names = "--rekey",
      paramLabel = "NODE",
      description = "Give this node's links new keys. May be repeated.")
  List<String> rekey = new ArrayList<>();

  @Option(names = "--example", description = "Print a site file to start from.")
  boolean example;

  @Override
  public Integer call() throws IOException {
    PrintWriter text = spec.commandLine().getOut();
    if (example) {
      text.print(SiteReader.example());
      text.flush();
      return 0;
    } else if (site == null) {
      throw new InputException("name a site file; 'motewatch provision --example' prints one");
    }
    Provision.Result result =
        Provision.run(
            SiteReader.read(site), out == null ? site.resolveSibling("config") : out, rekey);
    result.facts().forEach(fact -> Terminal.print(text, fact.getKey(), fact.getValue()));
    result.removed().forEach(file -> Terminal.print(text, "Removed", file.toString()));
    Terminal.print(
        text,
        "Copy",
        result.written().isEmpty()
            ? "nothing has changed"
            : "these to their boards, and start or restart their daemons in this order:");
    result.written().forEach(file -> Terminal.print(text, "", file.toString()));
    return 0;
  }
}
