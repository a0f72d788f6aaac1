/** The one route planner, and the keys for its links. */
@NullMarked
package org.motewatch.site.route;

import org.jspecify.annotations.NullMarked;
