/** Radios and channels as plain values, with the energy model. */
@NullMarked
package org.motewatch.profiles.model;

import org.jspecify.annotations.NullMarked;
