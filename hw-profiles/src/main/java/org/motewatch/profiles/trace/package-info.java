/** A port's bytes with their timing, in a text file. */
@NullMarked
package org.motewatch.profiles.trace;

import org.jspecify.annotations.NullMarked;
