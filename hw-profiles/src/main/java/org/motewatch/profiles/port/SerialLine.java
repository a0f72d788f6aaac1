package org.motewatch.profiles.port;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** A serial port, 8N1. */
final class SerialLine implements Line {
  private static final int BUSY = 16;

  /** What the library reports for a port that another process, or this one, has locked. */
  private static final Set<Integer> LOCKED = Set.of(2, 11, BUSY);

  private final SerialPort port;

  /** Follows a link anew each time, since an adapter may come back as another device. */
  SerialLine(Path path, int baud) throws IOException {
    // The library would try /dev/ and the last name instead, which may be some other device.
    if (!Files.exists(path)) {
      throw new IOException(
          "there is no such port; plug the radio in, or see the ports with 'doctor'");
    } else if (!Files.isReadable(path) || !Files.isWritable(path)) {
      throw new IOException(
          "permission is denied; add this user to the group dialout, and log in again");
    }
    try {
      port = SerialPort.getCommPort(path.toRealPath().toString());
    } catch (SerialPortInvalidPortException e) {
      throw new IOException("it is not a serial port", e);
    } catch (UnsatisfiedLinkError e) {
      throw new IOException(
          "the serial library cannot be loaded; its folder must not be mounted noexec", e);
    }
    port.setComPortParameters(baud, 8, SerialPort.ONE_STOP_BIT, SerialPort.NO_PARITY);
    port.setComPortTimeouts(
        SerialPort.TIMEOUT_READ_SEMI_BLOCKING | SerialPort.TIMEOUT_WRITE_BLOCKING,
        READ_TIMEOUT_MILLIS,
        0);
    if (!port.openPort()) {
      int code = port.getLastErrorCode();
      throw new IOException(
          LOCKED.contains(code)
              ? "another program holds it; stop that one (fuser " + path + " names it)"
              : "it cannot be opened as a serial port (error " + code + ")");
    }
  }

  @Override
  public int read(byte[] buffer) throws IOException {
    int count = port.readBytes(buffer, buffer.length);
    if (count < 0) {
      throw new IOException("it has gone; was it unplugged?");
    }
    return count;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    if (port.writeBytes(bytes, bytes.length) != bytes.length) {
      throw new IOException("it has gone; was it unplugged?");
    }
  }

  @Override
  public void close() {
    port.closePort();
  }

  /** The library closes its ports in its own hook, and runs this one first. */
  static void onShutdown(Thread hook) {
    SerialPort.addShutdownHook(hook);
  }
}
