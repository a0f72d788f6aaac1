package org.motewatch.protocol.link;

import java.util.Set;
import org.motewatch.protocol.seal.Secret;

/**
 * A relay's or the gateway's link to one child.
 *
 * @param origins the nodes for which that child may speak, itself included
 */
public record ChildLink(int link, Secret key, Set<Integer> origins) {}
