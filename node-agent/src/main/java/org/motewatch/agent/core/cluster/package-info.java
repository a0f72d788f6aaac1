/** Turns a window's sound readings into ranges and exact readings. */
@NullMarked
package org.motewatch.agent.core.cluster;

import org.jspecify.annotations.NullMarked;
