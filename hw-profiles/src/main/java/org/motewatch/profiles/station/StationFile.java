package org.motewatch.profiles.station;

import static org.motewatch.profiles.Section.REQUIRED;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.trace.Trace;
import org.motewatch.profiles.trace.TraceWriter;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Medium;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.protocol.time.Micros;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.RecordCodec;

/**
 * The part of a provisioned configuration that every station has.
 *
 * @param rest the keys that only the agent or only the gateway knows
 * @param speed how much faster than real time the site's clock runs
 * @param clockStart where such a clock starts; NEVER on a real site
 */
public record StationFile(
    Path file,
    String name,
    int number,
    Path state,
    Profiles profiles,
    Scheme scheme,
    Windows windows,
    int theta,
    long heartbeat,
    double speed,
    long clockStart,
    List<Attachment> radios,
    Section rest) {

  public static final String FORMAT = "1";

  /** One radio or listener of the station. */
  public record Attachment(PortName port, RadioProfile radio, Links links) {
    public TraceWriter trace(Optional<Path> file) {
      return file.map(
              path ->
                  TraceWriter.create(path, Trace.dialect(radio, port.sort() == PortName.Sort.SF)))
          .orElse(TraceWriter.NONE);
    }
  }

  public static StationFile read(Path file) {
    return of(file, Section.read(file));
  }

  public static StationFile of(Path file, Map<String, String> keys) {
    Section all = new Section(file + ": ", keys);
    if (!all.text("format", "").equals(FORMAT)) {
      throw new InputException(
          file
              + " is not a configuration of format "
              + FORMAT
              + "; 'motewatch provision' makes one from a site file");
    }
    Profiles profiles = Profiles.extendedBy(all.take("profile"));
    int number = all.whole("number", REQUIRED, 0, RecordCodec.MAX_NODE);
    Secret noticeKey = all.secret("notice-key");
    return new StationFile(
        file,
        all.text("name"),
        number,
        stateFolder(file, state(all)),
        profiles,
        all.constant("scheme", Scheme.STANDING),
        new Windows(all.duration("window-seconds")),
        all.whole("theta", REQUIRED, 0, 10_000),
        all.duration("heartbeat-seconds"),
        all.number("clock-speed", 1, 1, 1e5),
        clockStart(all),
        all.list("radio").stream()
            .map(radio -> attachment(radio, profiles, number, noticeKey))
            .toList(),
        all);
  }

  public boolean isGateway() {
    return number == 0;
  }

  /** The radio as the link sees it: on a fast clock, the real world's delays look longer. */
  public Medium medium(RadioProfile radio) {
    return new Medium() {
      @Override
      public int maxFrameBytes() {
        return radio.maxFrameBytes();
      }

      @Override
      public int tagBytes() {
        return radio.tagBytes();
      }

      @Override
      public long airtime(int frameBytes) {
        return radio.airtime(frameBytes);
      }

      @Override
      public long turnaround() {
        return speed == 1
            ? radio.turnaround()
            : (long) (speed * (double) Medium.super.turnaround());
      }

      @Override
      public double dutyCycle() {
        return radio.dutyCycle();
      }
    };
  }

  private static Path state(Section all) {
    try {
      return Path.of(all.text("state"));
    } catch (InvalidPathException e) {
      throw all.problem(
          "state", "is no name for a folder, in this locale at least; try LANG=C.UTF-8");
    }
  }

  /** Nothing that changes belongs in /etc, so the state of /etc/NAME is in /var/lib/NAME. */
  private static Path stateFolder(Path file, Path state) {
    Path absolute = file.toAbsolutePath().normalize();
    Path etc = Path.of("/etc");
    return (absolute.startsWith(etc)
            ? Path.of("/var/lib").resolve(etc.relativize(absolute))
            : file.toAbsolutePath())
        .resolveSibling(state);
  }

  private static long clockStart(Section all) {
    String text = all.text("clock-start", "");
    try {
      return text.isEmpty() ? NEVER : Micros.of(Instant.parse(text));
    } catch (DateTimeException e) {
      throw all.problem("clock-start", "is not a time like 2026-05-04T00:00:00Z");
    }
  }

  private static Attachment attachment(
      Section keys, Profiles profiles, int number, Secret noticeKey) {
    List<ParentLink> parents = new ArrayList<>();
    for (Section parent : keys.list("parent")) {
      parents.add(
          new ParentLink(
              link(parent),
              parent.secret("key"),
              parent.whole("number", REQUIRED, 0, RecordCodec.MAX_NODE),
              parent.secret("notice-key")));
      parent.expectNoMore();
    }
    List<ChildLink> children = new ArrayList<>();
    for (Section child : keys.list("child")) {
      try {
        children.add(
            new ChildLink(
                link(child),
                child.secret("key"),
                Stream.of(child.text("origins").split(" +"))
                    .map(Integer::valueOf)
                    .collect(Collectors.toSet())));
      } catch (NumberFormatException e) {
        throw child.problem("origins", "must be node numbers with spaces between");
      }
      child.expectNoMore();
    }
    Attachment attachment =
        new Attachment(
            PortName.parse(keys.text("port")),
            profiles.radio(keys.text("profile")),
            new Links(number, parents, children, noticeKey));
    keys.expectNoMore();
    return attachment;
  }

  private static int link(Section keys) {
    return keys.whole("link", REQUIRED, 1, 2 * RecordCodec.MAX_NODE + 1);
  }
}
