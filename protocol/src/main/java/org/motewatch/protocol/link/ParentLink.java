package org.motewatch.protocol.link;

import org.motewatch.protocol.seal.Secret;

/**
 * A node's link to one of its parents.
 *
 * @param link its number, unique in the site
 * @param key known to the two ends alone
 * @param parent the parent's node number, 0 for the gateway
 * @param noticeKey known to the parent and all its children
 */
public record ParentLink(int link, Secret key, int parent, Secret noticeKey) {}
