/** A real gateway and real agents on loopback, on a generated site in fast time. */
@NullMarked
package org.motewatch.testbed.demo;

import org.jspecify.annotations.NullMarked;
