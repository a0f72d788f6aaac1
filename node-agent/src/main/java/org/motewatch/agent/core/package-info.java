/** The node's core: readings, frames and ticks in; frames and requests to write out. */
@NullMarked
package org.motewatch.agent.core;

import org.jspecify.annotations.NullMarked;
