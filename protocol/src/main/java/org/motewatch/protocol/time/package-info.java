/** Units of time, and the map from a node's ticks to the gateway's time. */
@NullMarked
package org.motewatch.protocol.time;

import org.jspecify.annotations.NullMarked;
