package org.motewatch.site.file;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.motewatch.agent.sensor.SensorSpec;
import org.motewatch.gateway.core.plan.Limits;
import org.motewatch.gateway.daemon.OutletConfig;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.Resources;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.model.BoardProfile;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.port.PortName;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Micros;
import org.motewatch.protocol.time.Windows;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.site.text.TextFile;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;

/** Reads a site file, and refuses it at its first mistake. */
public final class SiteReader {
  /** Names become file names and cells of tables. */
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}]([\\p{L}\\p{M}\\p{N} _.-]{0,46}[\\p{L}\\p{M}\\p{N}])?");

  /** The parser's message would quote such a line. */
  private static final Pattern HOLDS_A_SECRET =
      Pattern.compile("(?i)password|authorization|token|key|headers|url|dead_man");

  private static final String GATEWAY = "gateway";
  private static final long LARGEST_FILE = 16L << 20;
  private static final double FARTHEST = 1e8;

  private final Table site;
  private final Map<String, String> profileKeys = new TreeMap<>();
  private final SiteRadios radios;
  private final Profiles profiles;
  private final long period;
  private final SiteLimits limits;
  private final Map<String, String> outletKeys;

  private SiteReader(Table site) {
    this.site =
        site.allowing(
            "format",
            "name",
            "rules",
            "http",
            "mqtt",
            "webhooks",
            "emails",
            "alerts",
            "period",
            "window",
            "theta",
            "heartbeat",
            "scheme",
            "region",
            "profiles",
            "limits",
            "tolerances",
            "clock",
            GATEWAY,
            "radios",
            "zones",
            "nodes");
    site.whole("format", 1, 1, 1);
    if (site.has("profiles")) {
      site.file("profiles", Profiles::extendedBy);
      profileKeys.putAll(site.file("profiles", Section::read));
    }
    this.radios = new SiteRadios(site, profileKeys);
    this.profiles = Profiles.extendedBy(profileKeys);
    this.limits = new SiteLimits(site);
    this.outletKeys = SiteOutlets.read(site);
    this.period = site.duration("period", 30 * SECOND);
  }

  public static Site read(Path file) {
    return read(file, text(file), line -> file + " line " + line + ": ");
  }

  /**
   * From a text that a program has made for this file, whose lines would mean nothing to a person.
   */
  public static Site readGenerated(Path file, String text) {
    return read(file, text, line -> "");
  }

  private static Site read(Path file, String text, IntFunction<String> place) {
    TomlParseResult toml;
    try {
      toml = Toml.parse(text);
    } catch (StackOverflowError e) {
      throw new InputException(file + " nests deeper than any site file");
    } catch (TomlParseError e) {
      // The library throws a mistake in a table's heading, and lists the others.
      throw refusal(e, text, place);
    }
    if (toml.hasErrors()) {
      throw refusal(toml.errors().get(0), text, place);
    }
    return new SiteReader(new Table(new Table.Source(file, place), toml, 1)).site();
  }

  private static InputException refusal(
      TomlParseError mistake, String text, IntFunction<String> place) {
    int line = mistake.position().line();
    boolean secret = text.lines().skip(line - 1).limit(1).anyMatch(HOLDS_A_SECRET.asPredicate());
    return new InputException(
        place.apply(line)
            + (secret
                ? "this is not TOML; is the value in quotes, and the key given once?"
                : mistake.getMessage()));
  }

  public static String example() {
    return Resources.text(SiteReader.class, "example.toml");
  }

  /** The site file, or one that it names. */
  static String text(Path file) {
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new InputException(file + " is larger than any site file");
      }
      StringWriter text = new StringWriter();
      try (Reader in = TextFile.decoded(file)) {
        in.transferTo(text);
      }
      return text.toString();
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  static String name(Table table, String key, String name) {
    if (!NAME.matcher(name).matches()) {
      throw table.problem(
          key,
          "the name '"
              + name
              + "' must be up to 48 letters and digits, with spaces, dots, - or _ between them");
    }
    return name;
  }

  private Site site() {
    Table all = site.table("nodes");
    if (all.keys().isEmpty()) {
      throw site.problem("nodes", "a site needs a node, such as [nodes.shed]");
    }
    List<Site.Node> nodes = all.keys().stream().map(name -> node(all, name)).toList();
    checkParents(all, nodes);
    Limits written = limits.checked();
    SiteProxy.checkNames(all, nodes);
    SiteOutlets.checkRoutes(site, nodes);
    Windows windows = new Windows(period * site.whole("window", 8, 1, 10_000));
    Scheme scheme = site.has("scheme") ? site.constant("scheme", Scheme.values()) : Scheme.STANDING;
    if (scheme == Scheme.PIGEONHOLE
        && nodes.stream().map(Site.Node::channels).distinct().count() > 1) {
      throw site.problem(
          "scheme",
          "under the pigeonhole scheme all nodes must have the same channels, in one order");
    }
    if (scheme == Scheme.PIGEONHOLE && nodes.stream().anyMatch(node -> node.proxy().isPresent())) {
      throw site.problem("scheme", "a site with a proxy needs the standing scheme");
    }
    Table clock = site.table("clock").allowing("start", "speed");
    return new Site(
        scheme,
        windows,
        site.whole("theta", 2, 0, 10_000),
        Math.max(1, site.duration("heartbeat", HOUR) / windows.length()) * windows.length(),
        site.has("clock") ? clockStart(clock) : NEVER,
        clock.number("speed", 1, 1, 1e5),
        gateway(
            site.table(GATEWAY).allowing("x", "y", "state", "retention_days", "database_megabytes"),
            nodes),
        radios.all(),
        nodes,
        written,
        limits.tolerances(),
        profileKeys);
  }

  private static long clockStart(Table clock) {
    if (clock.value("start") instanceof OffsetDateTime start) {
      return Micros.of(start.toInstant());
    }
    throw clock.problem(
        "start", "'start' must be a time like 2026-05-04T00:00:00Z, without quotes");
  }

  private Site.Gateway gateway(Table gateway, List<Site.Node> nodes) {
    Place place = place(gateway);
    return new Site.Gateway(
        site.has("name") ? name(site, "name", site.text("name")) : "Motewatch",
        place.isKnown() ? place : Layout.centre(nodes.stream().map(Site.Node::place).toList()),
        gateway.text("state", "gateway.state"),
        gateway.whole("retention_days", 0, 2, 36_500),
        gateway.whole("database_megabytes", 0, 1, Integer.MAX_VALUE),
        site.has("rules") ? site.file("rules", SiteReader::rules) : "",
        outletKeys);
  }

  private static String rules(Path file) {
    String text = text(file);
    if (RuleFile.parse(text).isEmpty()) {
      throw new InputException(file + " has no rules; 'motewatch rules' prints some to start from");
    }
    return text;
  }

  private Site.Node node(Table all, String name) {
    if (name(all, name, name).equalsIgnoreCase(GATEWAY)) {
      throw all.problem(
          name,
          "a node cannot be called gateway; to give the gateway's board sensors, add a node on a tcp radio");
    }
    Table node =
        all.table(name)
            .allowing(
                "x",
                "y",
                "zone",
                "radio",
                "port",
                "parent",
                "period",
                "board",
                "sensors",
                "sources",
                "most_devices",
                "separate_rooms",
                "exclude",
                "devices",
                "limits",
                "state",
                "outbox_megabytes",
                "raw_megabytes");
    Optional<BoardProfile> board =
        node.has("board")
            ? Optional.of(profiles.board(node.choice("board", profiles.names("board"))))
            : Optional.empty();
    if (board.isPresent() && !board.get().runsJava()) {
      throw node.problem(
          "board",
          "a "
              + board.get().name()
              + " cannot run the agent; it can be the radio of a board that does");
    }
    Place place = place(node);
    Site.SiteRadio radio = radios.of(node);
    List<SensorSpec> sensors = node.tables("sensors").stream().map(SiteSensors::read).toList();
    List<String> channels = sensors.stream().flatMap(sensor -> sensor.channels().stream()).toList();
    if (channels.size() > NodeRecord.MAX_CHANNELS
        || Set.copyOf(channels).size() < channels.size()) {
      throw node.problem(
          "sensors",
          "a node may have "
              + NodeRecord.MAX_CHANNELS
              + " channels, each with its own name, such as temperature and temperature_2");
    } else if (sensors.size() > 1
        && sensors.stream().anyMatch(sensor -> sensor.sort() == SensorSpec.Sort.CSV)) {
      throw node.problem("sensors", "a csv sensor must be its node's only sensor");
    }
    PortName port = radios.portOf(node, radio, board);
    SiteProxy reader = new SiteProxy(node, profiles, limits);
    Optional<Site.Proxy> proxy =
        reader.read(
            port,
            radio.profile(),
            outletKeys.getOrDefault(OutletConfig.PREFIX + "mqtt.prefix", ""));
    limits.add(node, name, place, reader.channels(channels));
    return new Site.Node(
        name,
        place,
        radio,
        port,
        node.text("parent", ""),
        node.duration("period", period),
        board,
        sensors,
        proxy,
        node.text("state", name + ".state"),
        node.number("outbox_megabytes", proxy.isEmpty() ? 0.25 : 2, 0.001, 1024),
        node.number("raw_megabytes", 0, 0, 1e6));
  }

  static Place place(Table table) {
    if (table.has("x") != table.has("y")) {
      throw table.problem(table.has("x") ? "x" : "y", "x and y go together");
    }
    return new Place(
        table.number("x", Double.NaN, -FARTHEST, FARTHEST),
        table.number("y", Double.NaN, -FARTHEST, FARTHEST),
        table.has("zone") ? name(table, "zone", table.text("zone")) : "");
  }

  private static void checkParents(Table all, List<Site.Node> nodes) {
    Map<String, List<String>> byRadio = new HashMap<>();
    nodes.forEach(
        node ->
            byRadio
                .computeIfAbsent(node.radio().name(), any -> new ArrayList<>(List.of(GATEWAY)))
                .add(node.name()));
    for (Site.Node node : nodes) {
      if (!node.parent().isEmpty()) {
        boolean direct = node.radio().profile().bridge() == BridgeKind.TCP;
        all.table(node.name())
            .choice(
                "parent",
                direct ? List.of(GATEWAY) : byRadio.getOrDefault(node.radio().name(), List.of()));
      }
    }
  }
}
