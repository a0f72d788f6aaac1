package org.motewatch.protocol.wire;

import static org.motewatch.protocol.wire.Grain.MAX_TICK;

import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Health;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.SchemeRecord;
import org.motewatch.protocol.record.WindowClusters;

/** Turns records into bytes and back. */
public final class RecordCodec {
  /** The largest magnitude of a value on the wire; a double holds it exactly. */
  public static final long MAX_COUNT = 1L << 53;

  public static final int MAX_NODE = 0xFFFF;

  private static final int VERSION = 1;
  private static final int BOOT_BYTES = 4;

  private static final int NODE_INFO = 0;
  private static final int CHANNEL_INFO = 1;
  private static final int CLOCK_MARK = 2;
  private static final int REPORT = 3;
  private static final int REPORT_WITH_LAG = 4;
  private static final int ALARM = 5;
  private static final int GAP = 6;
  private static final int WINDOW_CLUSTERS = 7;
  private static final int HEALTH = 8;
  private static final int SCHEME_RECORD = 9;

  static final int READINGS_REPORT = 10;
  private static final int READINGS_REPORT_WITH_LAG = 11;
  private static final int CHANNEL_STATUS = 12;

  private RecordCodec() {}

  /** The result may exceed {@link NodeRecord#MAX_BYTES}; see {@link RecordSplitter}. */
  public static byte[] encode(NodeRecord record) {
    WireWriter out;
    if (record instanceof Report report) {
      boolean lags = report.settled() != report.tick();
      int type =
          report.latest().isEmpty()
              ? (lags ? REPORT_WITH_LAG : REPORT)
              : (lags ? READINGS_REPORT_WITH_LAG : READINGS_REPORT);
      out = ReportCodec.write(start(type, record), report, lags);
    } else if (record instanceof ChannelStatus status) {
      out = LimitCodec.write(start(CHANNEL_STATUS, record), status);
    } else if (record instanceof WindowClusters clusters) {
      out = ClustersCodec.write(start(WINDOW_CLUSTERS, record), clusters);
    } else if (record instanceof NodeInfo info) {
      out = start(NODE_INFO, record).uint(info.period()).uint(info.heartbeat());
      out.uint(info.channels()).text(info.name());
    } else if (record instanceof ChannelInfo info) {
      out = start(CHANNEL_INFO, record).uint(info.channel()).sint(info.decimals());
      out.uint(info.tolerance()).text(info.name());
    } else if (record instanceof ClockMark mark) {
      out = start(CLOCK_MARK, record).uint(mark.tick()).sint(mark.time());
    } else if (record instanceof Health health) {
      out = start(HEALTH, record).uint(health.restarts()).uint(health.droppedWindows());
      out.uint(health.sensorErrors()).uint(health.refusedFrames());
    } else if (record instanceof SchemeRecord own) {
      out = writeTick(start(SCHEME_RECORD, record), own.tick()).bytes(own.bytes());
    } else if (record instanceof Alarm alarm) {
      out = LimitCodec.write(writeTick(start(ALARM, record), alarm.tick()), alarm);
    } else {
      Gap gap = (Gap) record;
      out = start(GAP, record).uint(gap.tick()).uint(gap.from());
    }
    return out.toBytes();
  }

  public static NodeRecord decode(byte[] bytes) throws WireFormatException {
    WireReader.within("record length", bytes.length, 1, NodeRecord.MAX_BYTES);
    return decodeAnyLength(bytes);
  }

  /** For a record that was encoded to be kept, and not to be sent. */
  public static NodeRecord decodeAnyLength(byte[] bytes) throws WireFormatException {
    WireReader in = new WireReader(bytes);
    int type = readType(in);
    NodeRecord record = readBody(in, type, readOrigin(in));
    in.expectEnd();
    return record;
  }

  static int readType(WireReader in) throws WireFormatException {
    int first = in.u8();
    if (first >> 4 != VERSION) {
      throw new WireFormatException("record version " + (first >> 4) + " is not known");
    }
    return first & 0x0F;
  }

  static Origin readOrigin(WireReader in) throws WireFormatException {
    return new Origin(
        (int) in.uint("node", 1, MAX_NODE),
        (int) in.fixed(BOOT_BYTES),
        in.uint("sequence", 0, MAX_TICK));
  }

  /** Whether a body of this type starts with a grain and a tick. */
  static boolean leadsWithTick(int type) {
    return type == REPORT
        || type == REPORT_WITH_LAG
        || type == ALARM
        || (type >= SCHEME_RECORD && type <= CHANNEL_STATUS);
  }

  /** Whether these bytes are a record that the node itself made. */
  public static boolean isFrom(int node, byte[] bytes) {
    try {
      return decode(bytes).origin().node() == node;
    } catch (WireFormatException e) {
      return false;
    }
  }

  private static NodeRecord readBody(WireReader in, int type, Origin origin)
      throws WireFormatException {
    return switch (type) {
      case NODE_INFO -> {
        long period = in.uint("period", 1, MAX_TICK / Item.Range.SLOPE_PERIODS);
        long heartbeat = in.uint("heartbeat", 1, MAX_TICK);
        int channels = (int) in.uint("channels", 0, NodeRecord.MAX_CHANNELS);
        yield new NodeInfo(origin, readName(in), period, heartbeat, channels);
      }
      case CHANNEL_INFO -> {
        int channel = (int) in.uint("channel", 0, NodeRecord.MAX_CHANNELS - 1);
        int decimals = (int) in.sint("decimals", ChannelInfo.MAX_DECIMALS);
        long tolerance = in.uint("tolerance", 0, MAX_COUNT);
        yield new ChannelInfo(origin, channel, readName(in), decimals, tolerance);
      }
      case CLOCK_MARK ->
          new ClockMark(origin, in.uint("tick", 0, MAX_TICK), in.sint("time", MAX_TICK));
      case REPORT, REPORT_WITH_LAG -> ReportCodec.read(in, origin, type == REPORT_WITH_LAG, false);
      case READINGS_REPORT, READINGS_REPORT_WITH_LAG ->
          ReportCodec.read(in, origin, type == READINGS_REPORT_WITH_LAG, true);
      case CHANNEL_STATUS -> LimitCodec.readStatus(in, origin);
      case ALARM -> LimitCodec.readAlarm(in, origin, readTick(in));
      case GAP -> {
        long tick = in.uint("tick", 0, MAX_TICK);
        yield new Gap(origin, in.uint("start of the gap", 0, tick), tick);
      }
      case HEALTH -> new Health(origin, in.uint(), in.uint(), in.uint(), in.uint());
      case SCHEME_RECORD -> SchemeRecord.of(origin, readTick(in), in.rest());
      case WINDOW_CLUSTERS -> ClustersCodec.read(in, origin);
      default -> throw new WireFormatException("record type " + type + " is not known");
    };
  }

  private static WireWriter start(int type, NodeRecord record) {
    return writeHeader(type, record.origin());
  }

  static WireWriter writeHeader(int type, Origin origin) {
    return new WireWriter()
        .u8(VERSION << 4 | type)
        .uint(origin.node())
        .fixed(origin.boot(), BOOT_BYTES)
        .uint(origin.sequence());
  }

  private static String readName(WireReader in) throws WireFormatException {
    return in.text("name", NodeRecord.MAX_NAME_BYTES);
  }

  static WireWriter writeTick(WireWriter out, long tick) {
    Grain grain = Grain.dividing(tick);
    grain.write(out);
    grain.writeTime(out, tick);
    return out;
  }

  static long readTick(WireReader in) throws WireFormatException {
    return Grain.read(in).readTime(in, "tick", MAX_TICK);
  }

  /** A count that was written as its difference from {@code base}. */
  static long readCount(WireReader in, String field, long base) throws WireFormatException {
    return WireReader.within(field, base + in.sint(), -MAX_COUNT, MAX_COUNT);
  }
}
