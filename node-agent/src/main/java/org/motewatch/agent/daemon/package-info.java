/** The shell around the node's core: its configuration, its disk and its loop. */
@NullMarked
package org.motewatch.agent.daemon;

import org.jspecify.annotations.NullMarked;
