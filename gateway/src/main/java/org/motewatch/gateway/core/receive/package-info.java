/** Drops repeats, dates records, and keeps account of what encloses each reading. */
@NullMarked
package org.motewatch.gateway.core.receive;

import org.jspecify.annotations.NullMarked;
