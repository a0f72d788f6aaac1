/** Stage 1: groups the nodes, and chooses each one's neighbours. */
@NullMarked
package org.motewatch.gateway.core.group;

import org.jspecify.annotations.NullMarked;
