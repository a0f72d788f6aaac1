package org.motewatch.fuzz;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.seal.Secret;

/** Node 1, on the smallest radio, with the gateway above it and node 2 below. */
final class Relay {
  static final int UP_LINK = 1;
  static final int DOWN_LINK = 2;
  static final Secret KEY = new Secret(new byte[Secret.BYTES]);
  static final RadioProfile RADIO = Profiles.builtIn().radio("telosb");

  private Relay() {}

  static NodeConfig config(Profiles profiles, Scheme scheme) {
    return new NodeConfig(
        "relay",
        new Links(
            1,
            List.of(new ParentLink(UP_LINK, KEY, 0, KEY)),
            List.of(new ChildLink(DOWN_LINK, KEY, Set.of(2, 3))),
            KEY),
        RADIO,
        new SendSlot(1, 2),
        scheme,
        Records.WINDOWS,
        2,
        MINUTE,
        HOUR,
        Stream.of("temperature", "humidity")
            .map(name -> new ChannelSetup(profiles.channels().find(name, 2), List.of()))
            .toList(),
        2000);
  }
}
