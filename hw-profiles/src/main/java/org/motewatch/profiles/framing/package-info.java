/** Finds packets in a stream of bytes, and wraps packets for one. No I/O. */
@NullMarked
package org.motewatch.profiles.framing;

import org.jspecify.annotations.NullMarked;
