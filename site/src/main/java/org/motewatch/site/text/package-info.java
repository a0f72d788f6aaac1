/** Turns a user's file into rows of cells. */
@NullMarked
package org.motewatch.site.text;

import org.jspecify.annotations.NullMarked;
