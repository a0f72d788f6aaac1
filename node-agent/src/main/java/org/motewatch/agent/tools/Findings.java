package org.motewatch.agent.tools;

import java.io.PrintWriter;
import org.motewatch.profiles.Lines;

/** The doctor's lines. */
final class Findings {
  private final PrintWriter out;
  private int problems;

  Findings(PrintWriter out) {
    this.out = out;
  }

  void fine(String text) {
    say("ok", text);
  }

  void note(String text) {
    say("note", text);
  }

  /** The text names the cure as well as the cause. */
  void problem(String text) {
    problems++;
    say("PROBLEM", text);
  }

  int problems() {
    return problems;
  }

  private void say(String label, String text) {
    out.printf("%-8s %s%n", label, Lines.printable(text));
  }
}
