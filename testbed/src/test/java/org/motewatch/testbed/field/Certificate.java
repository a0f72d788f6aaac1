package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;

/** A certificate for 127.0.0.1 alone, which is its own authority. */
record Certificate(Path file, Path key) {
  static Certificate makeIn(Path folder) throws Exception {
    Certificate made = new Certificate(folder.resolve("ca.pem"), folder.resolve("key.pem"));
    String command =
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=server -addext subjectAltName=IP:127.0.0.1";
    try (Program openssl =
        new Program(
            Stream.concat(
                    Stream.of(command.split(" ")),
                    Stream.of("-keyout", made.key, "-out", made.file))
                .toArray())) {
      assertThat(openssl.exitStatus()).as("%s", openssl.lines()).isZero();
    }
    return made;
  }
}
