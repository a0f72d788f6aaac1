/** The owner's limits, as they are written. */
@NullMarked
package org.motewatch.site.limit;

import org.jspecify.annotations.NullMarked;
