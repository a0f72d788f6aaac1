package org.motewatch.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PermissionCodecTest {
  @Test
  void manyChannelsTakeSeveralNoticesThatTogetherGiveTheRanges() throws WireFormatException {
    double[] ranges = IntStream.range(0, 32).mapToDouble(channel -> 1000 * channel).toArray();
    double[] heard = new double[ranges.length];

    for (byte[] notice : PermissionCodec.encode(ranges)) {
      heard = PermissionCodec.apply(notice, heard);
    }

    assertThat(heard).isEqualTo(ranges);
  }

  @Test
  void aNoticeThatARelayCouldNotPassOnIsRefused() {
    assertThatThrownBy(() -> PermissionCodec.apply(new byte[20], new double[2]))
        .hasMessageContaining("notice length");
  }
}
