package org.motewatch.profiles.port;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.protocol.link.Station;

/** Where each link's other end was last heard. A frame that proved nothing only gets its reset. */
public final class ReturnAddresses {
  /** A stranger can name any link, so the oldest claim makes way. */
  private static final int MOST_CLAIMS = 4096;

  private final Map<Integer, Address> byLink = new HashMap<>();
  private final Map<Integer, Address> claims = new LinkedHashMap<>();

  /** The link is the one on which the frame proved authentic, if it did. */
  public void learn(OptionalInt link, Address source, byte[] frame) {
    if (link.isPresent()) {
      byLink.put(link.getAsInt(), source);
    } else {
      Station.linkToReset(frame).ifPresent(claimed -> claim(claimed, source));
    }
  }

  /** A greeting goes to everyone, since the parent's radio may have been replaced. */
  public Address of(int link, byte[] frame) {
    return Station.isGreeting(frame)
        ? Address.EVERYONE
        : (Station.isReset(frame) ? claims : byLink).getOrDefault(link, Address.EVERYONE);
  }

  private void claim(int link, Address source) {
    claims.remove(link);
    claims.put(link, source);
    if (claims.size() > MOST_CLAIMS) {
      claims.remove(claims.keySet().iterator().next());
    }
  }
}
