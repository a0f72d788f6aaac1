package org.motewatch.gateway.core.news;

import java.util.List;

/**
 * Something about the nodes that the owner must put right, for as long as it is so.
 *
 * @param subject a few words that stay the same while it lasts
 * @param problem the cause and the cure
 * @param nodes those that it concerns; none if it is about the site as a whole
 * @param blocksLimit whether a limit cannot fire because of it
 */
public record NodeTrouble(
    String subject, String problem, List<String> nodes, boolean blocksLimit) {}
