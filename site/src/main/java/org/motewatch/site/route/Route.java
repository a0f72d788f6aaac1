package org.motewatch.site.route;

/**
 * One node's place in the routing tree. Nodes are numbered from 1, and the gateway is 0.
 *
 * @param metres to the parent
 * @param depth hops to the gateway
 * @param outOfRange whether the parent is only the nearest, and not within the radio's range
 */
public record Route(int parent, double metres, int depth, boolean outOfRange) {}
