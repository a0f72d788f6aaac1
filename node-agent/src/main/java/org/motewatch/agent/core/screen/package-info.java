/** Checks readings against what a sensor can do, and learns the size of its ordinary changes. */
@NullMarked
package org.motewatch.agent.core.screen;

import org.jspecify.annotations.NullMarked;
