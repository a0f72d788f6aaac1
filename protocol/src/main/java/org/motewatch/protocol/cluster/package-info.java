/** Pigeonhole clustering, shared by both schemes and by the gateway. */
@NullMarked
package org.motewatch.protocol.cluster;

import org.jspecify.annotations.NullMarked;
