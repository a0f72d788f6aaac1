package org.motewatch.agent.core.screen;

import java.util.List;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.record.Limit;

/** One channel of a node, with the limits that its owner set. */
public record ChannelSetup(ChannelProfile profile, List<Limit> limits) {}
