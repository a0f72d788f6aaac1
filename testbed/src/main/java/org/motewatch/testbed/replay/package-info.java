/** Runs a file of readings through a simulated site, and writes what the gateway made of it. */
@NullMarked
package org.motewatch.testbed.replay;

import org.jspecify.annotations.NullMarked;
