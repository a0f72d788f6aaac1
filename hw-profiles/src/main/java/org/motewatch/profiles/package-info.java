/** Reads radio and channel profiles from their files. */
@NullMarked
package org.motewatch.profiles;

import org.jspecify.annotations.NullMarked;
