package org.motewatch.profiles.port;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.InputException;

/**
 * Where a radio is: a device's path, or one of TinyOS's MOTECOM strings, or {@code tcp@HOST:PORT}.
 *
 * @param number the TCP port, or the baud rate; 0 for the radio profile's
 */
public record PortName(Sort sort, String where, int number) {
  /** How it is reached. */
  public enum Sort {
    SERIAL,
    /** A serial line's bytes, over TCP. */
    NETWORK,
    /** A TinyOS SerialForwarder. */
    SF,
    /** The gateway's listener. */
    TCP
  }

  private static final Pattern MOTECOM = Pattern.compile("(serial|network|sf|tcp)@(.+):(\\w+)");
  private static final Map<String, Integer> PLATFORM_BAUD =
      Map.of(
          "mica2",
          57_600,
          "micaz",
          57_600,
          "iris",
          57_600,
          "mica2dot",
          19_200,
          "telos",
          115_200,
          "telosb",
          115_200,
          "tmote",
          115_200);

  public static PortName parse(String text) {
    Matcher parts = MOTECOM.matcher(text);
    if (text.startsWith("/") || text.startsWith(".")) {
      return new PortName(Sort.SERIAL, text, 0);
    } else if (parts.matches()) {
      Sort sort = Sort.valueOf(parts.group(1).toUpperCase(Locale.ROOT));
      String last = parts.group(3);
      int number =
          last.matches("\\d{1,7}")
              ? Integer.parseInt(last)
              : sort == Sort.SERIAL ? PLATFORM_BAUD.getOrDefault(last, 0) : 0;
      if (number > 0 && (sort == Sort.SERIAL || number <= 0xFFFF)) {
        return new PortName(sort, parts.group(2), number);
      }
    }
    throw new InputException(
        "the port '"
            + text
            + "' is not like /dev/ttyUSB0, serial@/dev/ttyUSB0:telosb, sf@HOST:9002 or network@HOST:PORT");
  }

  public Line open(int usualBaud) throws IOException {
    return sort == Sort.SERIAL
        ? new SerialLine(Path.of(where), number == 0 ? usualBaud : number)
        : new SocketLine(where, number);
  }

  /** Runs the hook when the program is told to stop, while these ports can still be written. */
  public static void onShutdown(List<PortName> ports, Thread hook) {
    if (ports.stream().anyMatch(port -> port.sort == Sort.SERIAL)) {
      SerialLine.onShutdown(hook);
    } else {
      Runtime.getRuntime().addShutdownHook(hook);
    }
  }

  @Override
  public String toString() {
    return number == 0 ? where : sort.name().toLowerCase(Locale.ROOT) + "@" + where + ":" + number;
  }
}
