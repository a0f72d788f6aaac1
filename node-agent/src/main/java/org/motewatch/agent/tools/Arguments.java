package org.motewatch.agent.tools;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.motewatch.profiles.InputException;

/**
 * A command's words and options, checked against its usage line. The agent has no room for more.
 */
public final class Arguments {
  private final String usage;
  private final List<String> words = new ArrayList<>();
  private final Map<String, String> options = new HashMap<>();

  /** Every option in {@code usage} takes a value, and every word in capitals may be given. */
  public Arguments(List<String> args, String usage) {
    this.usage = usage;
    List<String> known =
        Pattern.compile("--[a-z]+").matcher(usage).results().map(found -> found.group()).toList();
    for (Iterator<String> each = args.iterator(); each.hasNext(); ) {
      String arg = each.next();
      if (!arg.startsWith("--")) {
        words.add(arg);
      } else if (known.contains(arg) && each.hasNext()) {
        options.put(arg, each.next());
      } else {
        throw problem(known.contains(arg) ? arg + " needs a value" : "there is no option " + arg);
      }
    }
    if (words.size() > Pattern.compile("[A-Z]+").matcher(usage).results().count() - known.size()) {
      throw problem("'" + words.get(words.size() - 1) + "' is one word too many");
    }
  }

  public static boolean wantHelp(List<String> args) {
    return args.contains("--help") || args.contains("-h");
  }

  public int wordCount() {
    return words.size();
  }

  public String word(int index) {
    if (index >= words.size()) {
      throw problem("something is missing");
    }
    return words.get(index);
  }

  public Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }

  String required(String name) {
    return option(name).orElseThrow(() -> problem(name + " is missing"));
  }

  double positive(String name, double otherwise) {
    String text = options.get(name);
    if (text != null && !(text.matches("\\d+(\\.\\d+)?") && Double.parseDouble(text) > 0)) {
      throw problem(name + " must be a positive number");
    }
    return text == null ? otherwise : Double.parseDouble(text);
  }

  private InputException problem(String what) {
    return new InputException(what + "; the usage is: " + usage);
  }
}
