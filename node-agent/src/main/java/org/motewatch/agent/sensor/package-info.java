/** Reads sensors, each on a thread of its own. */
@NullMarked
package org.motewatch.agent.sensor;

import org.jspecify.annotations.NullMarked;
