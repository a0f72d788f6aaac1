package org.motewatch.profiles.framing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.protocol.wire.WireWriter;

/** The lines of an AT modem. A line with a payload is cut by its length, whatever that holds. */
public final class AtFraming implements Framing {
  private static final int LONGEST = 300;
  private static final Pattern WITH_PAYLOAD =
      Pattern.compile("(?:\\+RCV|AT\\+SEND)=\\d{1,5},(\\d{1,3}),");
  private static final Pattern AFTER_PAYLOAD = Pattern.compile("(,-?\\d{1,3},-?\\d{1,3})?\r\n");
  private static final Pattern PLAIN =
      Pattern.compile("(?:\\+|AT\\+?)[A-Z]*(?:\\?|=[\\w,. -]*)?\r\n");

  @Override
  public Front parse(ByteBuffer bytes) {
    if (bytes.get(0) != '+' && bytes.get(0) != 'A') {
      return Front.junk(1);
    }
    String text = ISO_8859_1.decode(bytes.limit(Math.min(LONGEST, bytes.limit()))).toString();
    Matcher head = WITH_PAYLOAD.matcher(text);
    Matcher line = PLAIN.matcher(text);
    if (head.lookingAt()) {
      line =
          AFTER_PAYLOAD
              .matcher(text)
              .region(
                  Math.min(text.length(), head.end() + Integer.parseInt(head.group(1))),
                  text.length());
    }
    if (line.lookingAt()) {
      return Front.packet(line.end(), text.substring(0, line.end() - 2).getBytes(ISO_8859_1));
    }
    return line.hitEnd() && text.length() < LONGEST ? Front.INCOMPLETE : Front.junk(1);
  }

  @Override
  public byte[] wrap(byte[] packet) {
    return new WireWriter().bytes(packet).u8('\r').u8('\n').toBytes();
  }

  @Override
  public boolean countsBytes() {
    return true;
  }
}
