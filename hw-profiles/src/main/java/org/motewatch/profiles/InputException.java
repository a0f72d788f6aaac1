package org.motewatch.profiles;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Something that a user gave cannot be used. The message is one line, and names the cause. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }

  public static InputException unreadable(Path file, IOException cause) {
    return new InputException("cannot read " + file + ": " + why(cause));
  }

  public static InputException unwritable(Path folder, IOException cause) {
    return new InputException("cannot write to " + folder + ": " + why(cause));
  }

  /** The cause in a person's words. */
  public static String why(IOException cause) {
    String why =
        cause instanceof FileSystemException refused ? refused.getReason() : cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      why = "there is no such file";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission is denied";
    } else if (cause instanceof EOFException) {
      why = "it is cut short";
    } else if (cause instanceof CharacterCodingException) {
      why = "it is not UTF-8 text";
    }
    return why == null ? "a file is in the way" : why;
  }
}
