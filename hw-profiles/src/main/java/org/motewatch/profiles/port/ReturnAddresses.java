package org.motewatch.profiles.port;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.protocol.link.Station;

/** Where each link's other end was last heard, learned only from frames that proved authentic. */
public final class ReturnAddresses {
  private final Map<Integer, Address> byLink = new HashMap<>();

  public void learn(OptionalInt link, Address source) {
    link.ifPresent(known -> byLink.put(known, source));
  }

  /** A greeting goes to everyone, since the parent's radio may have been replaced. */
  public Address of(int link, byte[] frame) {
    return Station.isGreeting(frame)
        ? Address.EVERYONE
        : byLink.getOrDefault(link, Address.EVERYONE);
  }
}
