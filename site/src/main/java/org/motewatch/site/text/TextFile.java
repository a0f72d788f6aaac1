package org.motewatch.site.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.motewatch.profiles.InputException;
import org.mozilla.universalchardet.ReaderFactory;

/** A user's text file, which can be read more than once even if it came gzipped or by a pipe. */
public final class TextFile {
  /** As a file's name. */
  public static final Path STANDARD_INPUT = Path.of("-");

  private static final int BLOCK_BYTES = 1 << 16;
  private static final int LONGEST_LINE_BYTES = 4 * LineSource.LONGEST_LINE;
  private static final int PROBED_BYTES = 4096;

  /** One in ten random bytes is a control character. */
  private static final double MOST_CONTROLS = 0.04;

  private final Path name;
  private final Path plain;

  private TextFile(Path name, Path plain) {
    this.name = name;
    this.plain = plain;
  }

  /** A gzipped file, or a pipe, is first unpacked into {@code scratch}. */
  public static TextFile of(Path file, Path scratch) {
    boolean piped = file.equals(STANDARD_INPUT);
    Path name = piped ? Path.of("stdin") : file;
    try {
      if (piped) {
        return unpack(name, System.in, false, scratch);
      } else if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
      try (InputStream in =
          new FileInputStream(file.toRealPath(LinkOption.NOFOLLOW_LINKS).toFile())) {
        return unpack(name, in, Files.isRegularFile(file), scratch);
      }
    } catch (IOException e) {
      throw InputException.unreadable(name, e);
    }
  }

  public Path name() {
    return name;
  }

  public InputException problem(String what) {
    return new InputException(name + ": " + what);
  }

  BufferedReader open() throws IOException {
    return decoded(plain);
  }

  /** In the encoding that its bytes suggest. */
  public static BufferedReader decoded(Path file) throws IOException {
    try {
      return ReaderFactory.createBufferedReader(file.toFile(), UTF_8);
    } catch (UnsupportedCharsetException e) {
      throw new IOException("its encoding is not known; save it as UTF-8", e);
    }
  }

  /** False where the writer may have been stopped in the middle of a line. */
  boolean endsWithLineBreak() throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(plain.toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(2, file.length())];
      file.seek(file.length() - tail.length);
      file.readFully(tail);
      // In UTF-16 a zero byte may follow the line break.
      String end = new String(tail, ISO_8859_1).replace("\0", "");
      return end.endsWith("\n") || end.endsWith("\r");
    }
  }

  private static TextFile unpack(Path name, InputStream source, boolean reopens, Path scratch)
      throws IOException {
    InputStream in = new BufferedInputStream(source);
    in.mark(2);
    boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    in.reset();
    InputStream unpacked = gzipped ? new GZIPInputStream(in, 1 << 16) : in;
    byte[] block = new byte[BLOCK_BYTES];
    int length = unpacked.readNBytes(block, 0, block.length);
    TextFile asItIs = new TextFile(name, name);
    String probe = new String(block, 0, Math.min(length, PROBED_BYTES), ISO_8859_1);
    asItIs.checkText(probe);
    boolean copied = gzipped || !reopens;
    Path copy = copied ? Files.createTempFile(scratch, "table", ".txt") : name;
    // An array of JSON objects has no lines to speak of.
    boolean lined = !JsonLines.isArray(probe);
    try (OutputStream out =
        copied ? Files.newOutputStream(copy) : OutputStream.nullOutputStream()) {
      int unbroken = 0;
      // Of a file that is read in place, only the first line is checked here.
      do {
        unbroken = lined && !hasLineBreak(block, length) ? unbroken + length : 0;
        if (unbroken > LONGEST_LINE_BYTES) {
          throw asItIs.problem(
              "it has a line of more than " + LineSource.LONGEST_LINE + " characters");
        }
        out.write(block, 0, length);
        length = unpacked.readNBytes(block, 0, block.length);
      } while (length > 0 && (copied || unbroken > 0));
    }
    return new TextFile(name, copy);
  }

  /** What is no table at all is refused before the rest of it is unpacked or decoded. */
  private void checkText(String probe) {
    boolean wide = probe.startsWith("\u00FF\u00FE") || probe.startsWith("\u00FE\u00FF");
    long controls = probe.chars().filter(c -> c < '\t' || (c > '\r' && c < 26)).count();
    if (probe.startsWith("PK\3\4") || probe.startsWith("\u00D0\u00CF\21")) {
      throw problem("it is a workbook or an archive, not a text file; save or unpack it as CSV");
    } else if (!wide && (double) controls > MOST_CONTROLS * probe.length()) {
      throw problem("it is not a text file");
    }
  }

  private static boolean hasLineBreak(byte[] block, int length) {
    for (int i = 0; i < length; i++) {
      if (block[i] == '\n' || block[i] == '\r') {
        return true;
      }
    }
    return false;
  }
}
