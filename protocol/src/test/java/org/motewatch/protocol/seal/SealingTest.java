package org.motewatch.protocol.seal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.motewatch.protocol.Hex;

/** The vectors were made from docs/wire-format.md with OpenSSL, and not by this code. */
class SealingTest {
  private static final Handshake HANDSHAKE =
      new Handshake(new Secret(Hex.bytes("000102030405060708090A0B0C0D0E0F")), 4);
  private static final long CHILD = 0x1111111111111111L;
  private static final long PARENT = 0x2222222222222222L;
  private static final byte[] HEADER = Hex.bytes("65 05");

  @Test
  void theHandshakeHasItsBytes() throws RefusedException {
    byte[] hello = Hex.bytes("40 05  11 11 11 11 11 11 11 11  3D 0A 59 0E  # header, nonce, tag");
    byte[] welcome = Hex.bytes("48 05  22 22 22 22 22 22 22 22  0C E9 2C CE");

    assertThat(HANDSHAKE.write(Hex.bytes("40 05"), CHILD, 0)).isEqualTo(hello);
    assertThat(HANDSHAKE.write(Hex.bytes("48 05"), PARENT, CHILD)).isEqualTo(welcome);
    assertThat(HANDSHAKE.read(welcome, 2, CHILD)).isEqualTo(PARENT);
  }

  @Test
  void aHelloOfVersionTwoAndAResetHaveTheirBytes() {
    byte[] ask = Hex.bytes("50 05  00  4C 2D 42 79");

    assertThat(HANDSHAKE.write(Hex.bytes("80 05"), CHILD, 0))
        .isEqualTo(Hex.bytes("80 05  11 11 11 11 11 11 11 11  A7 AA 8F 75"));
    assertThat(HANDSHAKE.reset(Hex.bytes("78 05"), ask))
        .isEqualTo(Hex.bytes("78 05  E4 46 80 52  # header, tag"));
  }

  @Test
  void aWelcomeForAnotherGreetingIsRefused() {
    byte[] welcome = HANDSHAKE.write(Hex.bytes("48 05"), PARENT, CHILD);

    assertThatThrownBy(() -> HANDSHAKE.read(welcome, 2, CHILD + 1)).hasMessage("BAD_TAG");
  }

  @Test
  void sealedFramesHaveTheirBytes() {
    Handshake.Session session = HANDSHAKE.session(CHILD, PARENT);
    FrameCipher notices =
        FrameCipher.forNotices(
            new Secret(Hex.bytes("101112131415161718191A1B1C1D1E1F")), PARENT, 4, 0);

    assertThat(session.up().seal(Hex.bytes("50 05"), new byte[0]))
        .isEqualTo(Hex.bytes("50 05  00  4C 2D 42 79  # ask: header, counter, tag"));
    assertThat(
            session
                .down()
                .seal(
                    Hex.bytes("58 05"),
                    Hex.bytes("2222222222222222 00000000 06474846204000 # salt, counter, time")))
        .isEqualTo(Hex.bytes("58 05  00  4E97B1DA9ADA29A99418313696B95D81534519  4A 45 B9 51"));
    assertThat(
            session
                .up()
                .seal(
                    HEADER,
                    Hex.bytes("00  F9 13 05 BEEFCAFE 07 F8 01  # only fragment; a heartbeat")))
        .isEqualTo(Hex.bytes("65 05  01  B4 5E 77 44 81 B1 9B A3 A7 14 F3  05 A2 8A 37"));
    assertThat(session.down().seal(Hex.bytes("69 05"), new byte[0]))
        .isEqualTo(Hex.bytes("69 05  01  3E 07 A7 20  # all stored"));
    assertThat(notices.seal(Hex.bytes("70 00"), Hex.bytes("00 19 64  # ranges 25 and 100")))
        .isEqualTo(Hex.bytes("70 00  00  9A 8C 2B  B7 C1 37 CA"));
  }

  @Property(tries = 100, seed = "7")
  void changedCutOrReplayedFramesAreRefusedAndDoNoHarm(@ForAll long seed) throws RefusedException {
    Random random = new Random(seed);
    FrameCipher sender = HANDSHAKE.session(seed, PARENT).up();
    FrameCipher receiver = HANDSHAKE.session(seed, PARENT).up();
    List<byte[]> heard = new ArrayList<>();
    for (int round = 0; round < 8; round++) {
      for (int lost = random.nextInt(100); lost > 0; lost--) {
        sender.seal(HEADER, new byte[0]);
      }
      byte[] body = new byte[random.nextInt(22)];
      random.nextBytes(body);
      byte[] frame = sender.seal(HEADER, body);
      byte[] changed = frame.clone();
      changed[random.nextInt(frame.length)] ^= (byte) (1 + random.nextInt(255));

      assertRefused(receiver, changed);
      assertRefused(receiver, Arrays.copyOf(frame, random.nextInt(frame.length)));
      assertRefused(receiver, Arrays.copyOf(frame, frame.length + 1));
      assertThat(receiver.open(frame, HEADER.length)).isEqualTo(body);
      heard.add(frame);
      heard.forEach(old -> assertRefused(receiver, old));
    }
  }

  @Test
  void aFrameOpensInNoOtherSessionOrDirection() {
    byte[] frame = HANDSHAKE.session(CHILD, PARENT).up().seal(HEADER, new byte[3]);

    assertRefused(HANDSHAKE.session(CHILD, PARENT + 1).up(), frame);
    assertRefused(HANDSHAKE.session(CHILD + 1, PARENT).up(), frame);
    assertRefused(HANDSHAKE.session(CHILD, PARENT).down(), frame);
  }

  private static void assertRefused(FrameCipher receiver, byte[] frame) {
    assertThatThrownBy(() -> receiver.open(frame, HEADER.length))
        .isInstanceOf(RefusedException.class);
  }
}
