/** Speaks each radio's serial dialect, so that frames go in and frames come out. No I/O. */
@NullMarked
package org.motewatch.profiles.bridge;

import org.jspecify.annotations.NullMarked;
