/** Drives the real cores with real sealed frames, on a simulated clock and air. */
@NullMarked
package org.motewatch.testbed.sim;

import org.jspecify.annotations.NullMarked;
