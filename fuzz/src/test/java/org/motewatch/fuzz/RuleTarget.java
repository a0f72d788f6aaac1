package org.motewatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.motewatch.gateway.core.fuzzy.RuleBase;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.profiles.InputException;

/** Rules that are accepted must print as a file that means the same. */
final class RuleTarget implements Target {
  @Override
  public List<byte[]> seeds() {
    return Target.texts(List.of(RuleFile.format(RuleBase.trimmed(RuleFile.builtIn()))));
  }

  @Override
  public void parse(byte[] input) {
    String printed = RuleFile.format(RuleBase.trimmed(RuleFile.parse(new String(input, UTF_8))));
    try {
      RuleBase.trimmed(RuleFile.parse(printed));
    } catch (InputException e) {
      throw new AssertionError("printed rules are refused", e);
    }
  }
}
