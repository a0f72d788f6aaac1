package org.motewatch.agent.core.proxy;

import java.util.List;

/**
 * What a proxy keeps on disk for one of its node numbers.
 *
 * @param device the one that has the number; empty if it has left
 * @param name under which the gateway knows it
 * @param awake false once the device has been quiet for too long
 */
public record Seat(
    String device, String name, List<String> channels, Rhythm rhythm, boolean awake) {
  static final Seat VACANT = new Seat("", "", List.of(), Rhythm.UNKNOWN, false);
}
