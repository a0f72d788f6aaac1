/** Stage 2: merges each group's ranges, and finds who is left outside. */
@NullMarked
package org.motewatch.gateway.core.merge;

import org.jspecify.annotations.NullMarked;
