package org.motewatch.profiles.port;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.tinylog.Logger;

/** A TCP connection. */
public final class SocketLine implements Line {
  private static final int CONNECT_TIMEOUT_MILLIS = 5_000;
  private static final int PATIENT_MILLIS = 5_000;

  private final Socket socket;

  public SocketLine(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout(READ_TIMEOUT_MILLIS);
    socket.setTcpNoDelay(true);
    socket.setKeepAlive(true);
  }

  SocketLine(String host, int port) throws IOException {
    this(new Socket());
    try {
      socket.connect(new InetSocketAddress(host, port), CONNECT_TIMEOUT_MILLIS);
    } catch (IOException e) {
      close();
      throw new IOException(
          "it cannot be reached ("
              + e.getMessage()
              + "); check the address, and that the other side runs",
          e);
    }
  }

  @Override
  public int read(byte[] buffer) throws IOException {
    try {
      int count = socket.getInputStream().read(buffer);
      if (count < 0) {
        throw new EOFException("the other side has closed the connection");
      }
      return count;
    } catch (SocketTimeoutException e) {
      return 0;
    }
  }

  @Override
  public int readPatiently(byte[] buffer) throws IOException {
    socket.setSoTimeout(PATIENT_MILLIS);
    int count = read(buffer);
    socket.setSoTimeout(READ_TIMEOUT_MILLIS);
    return count;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      Logger.debug(e, "a socket did not close cleanly");
    }
  }
}
