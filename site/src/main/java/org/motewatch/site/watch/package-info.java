/** A proxy and a gateway in one process, with no site file. */
@NullMarked
package org.motewatch.site.watch;

import org.jspecify.annotations.NullMarked;
