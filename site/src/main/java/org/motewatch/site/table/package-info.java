/** Reads tables of readings, of any size and in any order. */
@NullMarked
package org.motewatch.site.table;

import org.jspecify.annotations.NullMarked;
