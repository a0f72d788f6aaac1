package org.motewatch.gateway.core.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/**
 * Saves or restores state. A class lists its fields once, as {@code x = io.f64(x)}, so the two
 * directions cannot drift apart: saving returns the argument, and restoring ignores it.
 */
public final class StateIo {
  /** Of the state that is saved. All earlier versions can be restored. */
  public static final int VERSION = 2;

  private static final int PAGE_BYTES = 256 << 10;

  private final boolean restoring;
  private final Consumer<byte[]> fullPages;
  private final int pageBytes;
  private final IntFunction<byte[]> pages;
  private final int pageCount;
  private final Map<String, String> texts = new HashMap<>();
  private int version = VERSION;
  private int pagesRead;
  private ByteBuffer buffer;

  private StateIo(int pageBytes, Consumer<byte[]> fullPages) {
    this.restoring = false;
    this.fullPages = fullPages;
    this.pageBytes = pageBytes;
    this.pages = page -> new byte[0];
    this.pageCount = 0;
    this.buffer = ByteBuffer.allocate(Math.min(pageBytes, 128));
  }

  private StateIo(int pageCount, IntFunction<byte[]> pages) {
    this.restoring = true;
    this.fullPages = page -> {};
    this.pageBytes = 0;
    this.pages = pages;
    this.pageCount = pageCount;
    this.buffer = ByteBuffer.allocate(0);
  }

  public static byte[] save(Consumer<StateIo> state) {
    StateIo io = new StateIo(Integer.MAX_VALUE, (byte[] page) -> {});
    state.accept(io);
    return io.written();
  }

  public static void restore(byte[] bytes, Consumer<StateIo> state) {
    restore(VERSION, 1, page -> bytes, state);
  }

  /** No value is split between two pages. */
  static void save(Consumer<StateIo> state, Consumer<byte[]> pages) {
    StateIo io = new StateIo(PAGE_BYTES, pages);
    state.accept(io);
    pages.accept(io.written());
  }

  static void restore(
      int version, int pageCount, IntFunction<byte[]> pages, Consumer<StateIo> state) {
    StateIo io = new StateIo(pageCount, pages);
    io.version = version;
    state.accept(io);
  }

  /** Whether anything is left to restore. */
  public boolean hasMore() {
    return source().hasRemaining();
  }

  /** The version of the state at hand, by which a class knows which of its fields it holds. */
  public int version() {
    return version;
  }

  /** Saves this version, or takes up the one that was saved. */
  public void transferVersion() {
    version = i32(VERSION);
    if (version < 1 || version > VERSION) {
      throw new SnapshotException("has version " + version + ", which is not known");
    }
  }

  public boolean isRestoring() {
    return restoring;
  }

  public long i64(long value) {
    if (restoring) {
      return source().getLong();
    }
    room(Long.BYTES).putLong(value);
    return value;
  }

  public int i32(int value) {
    if (restoring) {
      return source().getInt();
    }
    room(Integer.BYTES).putInt(value);
    return value;
  }

  public double f64(double value) {
    return Double.longBitsToDouble(i64(Double.doubleToLongBits(value)));
  }

  public boolean flag(boolean value) {
    return i32(value ? 1 : 0) != 0;
  }

  public byte[] bytes(byte[] value) {
    int length = i32(value.length);
    if (!restoring) {
      room(length).put(value);
      return value;
    }
    byte[] restored = new byte[length];
    source().get(restored);
    return restored;
  }

  /** Equal texts are restored as one, since a large site repeats a few of them a million times. */
  public String text(String value) {
    byte[] bytes = bytes(value.getBytes(UTF_8));
    return restoring ? texts.computeIfAbsent(new String(bytes, UTF_8), text -> text) : value;
  }

  /** By name, so that constants may be added anywhere. */
  public <E extends Enum<E>> E constant(E value) {
    return Enum.valueOf(value.getDeclaringClass(), text(value.name()));
  }

  /** In place, for an array of fixed length. */
  public void floats(float[] values) {
    int length = values.length * Float.BYTES;
    if (restoring) {
      source().asFloatBuffer().get(values);
    } else {
      room(length).asFloatBuffer().put(values);
    }
    buffer.position(buffer.position() + length);
  }

  /** In place, for an array of fixed length. */
  public void shorts(short[] values) {
    int length = values.length * Short.BYTES;
    if (restoring) {
      source().asShortBuffer().get(values);
    } else {
      room(length).asShortBuffer().put(values);
    }
    buffer.position(buffer.position() + length);
  }

  /** In the wire's own encoding. The argument may be null only when restoring. */
  public NodeRecord record(@Nullable NodeRecord value) {
    if (!restoring) {
      bytes(RecordCodec.encode(Objects.requireNonNull(value)));
      return value;
    }
    try {
      return RecordCodec.decodeAnyLength(bytes(new byte[0]));
    } catch (WireFormatException e) {
      throw new SnapshotException("holds a damaged record");
    }
  }

  public void records(Collection<NodeRecord> values) {
    each(values, () -> new Gap(new Origin(0, 0, 0), 0, 0), this::record);
  }

  public Dating dating(Dating value) {
    return new Dating(i64(value.tick()), i64(value.time()), f64(value.drift()));
  }

  public List<String> texts(List<String> values) {
    List<String> copy = new ArrayList<>(values);
    each(copy, () -> "", this::text);
    return List.copyOf(copy);
  }

  /** In place. When restoring, {@code transfer} is given a {@code blank} for each element. */
  public <T> void each(Collection<T> values, Supplier<T> blank, UnaryOperator<T> transfer) {
    int size = i32(values.size());
    if (restoring) {
      values.clear();
      for (int i = 0; i < size; i++) {
        values.add(transfer.apply(blank.get()));
      }
    } else {
      for (T value : values) {
        Objects.requireNonNull(transfer.apply(value));
      }
    }
  }

  /** Like {@link #each}, for a map whose values know their keys. */
  public <K, V> void values(
      Map<K, V> map, Function<V, K> key, Supplier<V> blank, UnaryOperator<V> transfer) {
    List<V> values = new ArrayList<>(map.values());
    each(values, blank, transfer);
    if (restoring) {
      map.clear();
      values.forEach(value -> map.put(key.apply(value), value));
    }
  }

  private byte[] written() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private ByteBuffer source() {
    if (!buffer.hasRemaining() && pagesRead < pageCount) {
      buffer = ByteBuffer.wrap(pages.apply(pagesRead++));
    }
    return buffer;
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes && buffer.position() >= pageBytes / 2) {
      fullPages.accept(written());
      buffer.clear();
    }
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }
}
