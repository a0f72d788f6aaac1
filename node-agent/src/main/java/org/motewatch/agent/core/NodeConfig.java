package org.motewatch.agent.core;

import java.util.List;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Medium;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;

/**
 * All that a node's core is told.
 *
 * @param period between its samples
 * @param heartbeat the longest time between its reports
 * @param outboxBytes room for its own records, and as much again for its children's
 */
public record NodeConfig(
    String name,
    Links links,
    Medium medium,
    SendSlot slot,
    Scheme scheme,
    Windows windows,
    int theta,
    long period,
    long heartbeat,
    List<ChannelSetup> channels,
    long outboxBytes) {}
