/** The shell around the gateway's core: listeners, the SQLite store, the clock and the loop. */
@NullMarked
package org.motewatch.gateway.daemon;

import org.jspecify.annotations.NullMarked;
