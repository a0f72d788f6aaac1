/**
 * What nodes tell the gateway. Times are ticks since boot, and values are counts of the channel's
 * resolution.
 */
@NullMarked
package org.motewatch.protocol.record;

import org.jspecify.annotations.NullMarked;
