package org.motewatch.profiles.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.framing.AtFraming;
import org.motewatch.profiles.model.Lora;
import org.motewatch.profiles.model.RadioProfile;

/** A REYAX RYLR998. Nothing is sent until its band, address and modulation are the site's. */
final class RylrBridge extends Bridge {
  private static final Pattern WITH_PAYLOAD =
      Pattern.compile("(\\+RCV|AT\\+SEND)=(\\d{1,5}),(\\d{1,3}),(.*)", Pattern.DOTALL);
  private static final Set<String> RECEIVE_ERRORS = Set.of("+ERR=12", "+ERR=19");
  private static final long PATIENCE = SECOND;
  private static final int ATTEMPTS = 4;
  private static final int DEFAULT_NETWORK = 18;

  private final RadioProfile radio;
  private final List<String> settings;
  private int settled;
  private int attempts;

  RylrBridge(RadioProfile radio, int station, Host host) {
    super(new AtFraming(), host);
    this.radio = radio;
    Lora lora = Objects.requireNonNull(radio.lora());
    int bandwidthCode = 7 + lora.bandwidthHertz() / 250_000;
    // Address 0 is everyone.
    this.settings =
        List.of(
            "BAND=" + lora.frequencyHertz(),
            "CRFOP=" + lora.powerDbm(),
            "NETWORKID=" + DEFAULT_NETWORK,
            "PARAMETER=" + lora.spreadingFactor() + "," + bandwidthCode + ",1," + lora.preamble(),
            "ADDRESS=" + (station % 0xFFFF + 1));
  }

  @Override
  public String describe(byte[] packet, Function<byte[], String> frames) {
    String line = new String(packet, ISO_8859_1);
    Matcher parts = WITH_PAYLOAD.matcher(line);
    if (!parts.matches()) {
      return line;
    }
    String payload = payload(parts);
    byte[] frame = decode(payload);
    String signal =
        parts.group(4).substring(payload.length()).replaceFirst(",(.*),(.*)", " rssi=$1 snr=$2");
    return (line.startsWith("+") ? "from " : "send to ")
        + parts.group(2)
        + signal
        + " "
        + payload.length()
        + " bytes "
        + hex(payload.getBytes(ISO_8859_1))
        + (frame.length == 0 ? "" : " = " + frames.apply(frame));
  }

  @Override
  protected void onOpen() {
    settled = 0;
    check();
  }

  @Override
  protected void onPacket(byte[] packet) {
    String line = new String(packet, ISO_8859_1);
    Matcher parts = WITH_PAYLOAD.matcher(line);
    if (parts.matches()) {
      byte[] frame = decode(payload(parts));
      if (frame.length > 0) {
        host.received(new Address(Long.parseLong(parts.group(2)), 2), frame);
      }
    } else if (line.equals("+READY")) {
      onOpen();
    } else if (settled < settings.size()) {
      onSetupAnswer(line);
    } else if (line.equals("+OK") || (line.startsWith("+ERR") && !RECEIVE_ERRORS.contains(line))) {
      attempts = 0;
      answered();
    }
  }

  @Override
  protected void onSend(Address to, byte[] frame) {
    String text = Base64.getEncoder().withoutPadding().encodeToString(frame);
    command("SEND=" + to.or(0) + "," + text.length() + "," + text);
    await(PATIENCE + radio.airtime(frame.length));
  }

  @Override
  protected void onNoAnswer() {
    if (++attempts >= ATTEMPTS) {
      host.failed(
          "the RYLR998 does not answer"
              + (settled < settings.size() ? " or take AT+" + settings.get(settled) : "")
              + "; check its wires, its power and the baud rate");
    } else if (settled < settings.size()) {
      check();
    }
  }

  /** A setting is read first and written only if it differs, which spares the module's flash. */
  private void onSetupAnswer(String line) {
    String wanted = settings.get(settled);
    if (line.equals("+" + wanted)) {
      settled++;
      attempts = 0;
      check();
    } else if (line.startsWith("+" + wanted.substring(0, wanted.indexOf('=') + 1))) {
      if (++attempts >= ATTEMPTS) {
        host.failed("the RYLR998 keeps " + line + " and does not take AT+" + wanted);
      } else {
        command(wanted);
        await(PATIENCE);
      }
    } else if (line.equals("+OK")) {
      check();
    }
  }

  private void check() {
    if (settled == settings.size()) {
      answered();
    } else {
      command(settings.get(settled).replaceFirst("=.*", "?"));
      await(PATIENCE);
    }
  }

  private void command(String text) {
    write(("AT+" + text).getBytes(ISO_8859_1));
  }

  private static String payload(Matcher parts) {
    return parts
        .group(4)
        .substring(0, Math.min(parts.group(4).length(), Integer.parseInt(parts.group(3))));
  }

  /** Empty for other people's messages. */
  private static byte[] decode(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      return new byte[0];
    }
  }
}
