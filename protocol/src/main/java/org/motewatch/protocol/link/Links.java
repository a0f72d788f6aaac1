package org.motewatch.protocol.link;

import java.util.List;
import org.motewatch.protocol.seal.Secret;

/**
 * All that one station is provisioned with.
 *
 * @param node its own number, 0 for the gateway
 * @param parents the usual one first, then its backups; none at the gateway
 * @param noticeKey seals its broadcasts to its children
 */
public record Links(
    int node, List<ParentLink> parents, List<ChildLink> children, Secret noticeKey) {}
