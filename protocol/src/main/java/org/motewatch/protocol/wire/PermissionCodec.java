package org.motewatch.protocol.wire;

import java.util.ArrayList;
import java.util.List;

/** The pigeonhole scheme's permission range, as notices that each fit the smallest radio. */
public final class PermissionCodec {
  private static final int MAX_NOTICE_BYTES = 19;

  private PermissionCodec() {}

  /** Each notice is a first channel, and then the ranges of that channel and the next ones. */
  public static List<byte[]> encode(double[] permission) {
    List<byte[]> notices = new ArrayList<>();
    WireWriter notice = new WireWriter().u8(0);
    for (int channel = 0; channel < permission.length; channel++) {
      byte[] range = new WireWriter().uint((long) permission[channel]).toBytes();
      if (notice.length() + range.length > MAX_NOTICE_BYTES) {
        notices.add(notice.toBytes());
        notice = new WireWriter().u8(channel);
      }
      notice.bytes(range);
    }
    notices.add(notice.toBytes());
    return notices;
  }

  /** A copy of {@code permission} with the channels that the notice covers replaced. */
  public static double[] apply(byte[] notice, double[] permission) throws WireFormatException {
    // A relay passes it on, so it must fit the radio.
    WireReader.within("notice length", notice.length, 1, MAX_NOTICE_BYTES);
    double[] updated = permission.clone();
    WireReader in = new WireReader(notice);
    for (int channel = in.u8(); in.hasMore() && channel < updated.length; channel++) {
      updated[channel] = (double) in.uint();
    }
    return updated;
  }
}
