/** Stage 3, first half: what the neighbours say. */
@NullMarked
package org.motewatch.gateway.core.vote;

import org.jspecify.annotations.NullMarked;
