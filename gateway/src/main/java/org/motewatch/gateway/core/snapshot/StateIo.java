package org.motewatch.gateway.core.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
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
  private final boolean restoring;
  private ByteBuffer buffer;

  private StateIo(boolean restoring, ByteBuffer buffer) {
    this.restoring = restoring;
    this.buffer = buffer;
  }

  public static byte[] save(Consumer<StateIo> state) {
    StateIo io = new StateIo(false, ByteBuffer.allocate(1 << 14));
    state.accept(io);
    return Arrays.copyOf(io.buffer.array(), io.buffer.position());
  }

  public static void restore(byte[] bytes, Consumer<StateIo> state) {
    state.accept(new StateIo(true, ByteBuffer.wrap(bytes)));
  }

  public boolean isRestoring() {
    return restoring;
  }

  public long i64(long value) {
    if (restoring) {
      return buffer.getLong();
    }
    room(Long.BYTES).putLong(value);
    return value;
  }

  public int i32(int value) {
    if (restoring) {
      return buffer.getInt();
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
    buffer.get(restored);
    return restored;
  }

  public String text(String value) {
    return new String(bytes(value.getBytes(UTF_8)), UTF_8);
  }

  /** By name, so that constants may be added anywhere. */
  public <E extends Enum<E>> E constant(E value) {
    return Enum.valueOf(value.getDeclaringClass(), text(value.name()));
  }

  /** In place, for an array of fixed length. */
  public void floats(float[] values) {
    int length = values.length * Float.BYTES;
    if (restoring) {
      buffer.asFloatBuffer().get(values);
    } else {
      room(length).asFloatBuffer().put(values);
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
      return RecordCodec.decode(bytes(new byte[0]));
    } catch (WireFormatException e) {
      throw new IllegalArgumentException("the snapshot holds a damaged record", e);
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

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }
}
