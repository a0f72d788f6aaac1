/** Stage 3, second half: whether something stands out from ordinary behaviour. */
@NullMarked
package org.motewatch.gateway.core.rank;

import org.jspecify.annotations.NullMarked;
