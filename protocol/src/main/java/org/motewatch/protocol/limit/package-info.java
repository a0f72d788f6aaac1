/** Follows readings against a limit, in the same way on a node and at the gateway. */
@NullMarked
package org.motewatch.protocol.limit;

import org.jspecify.annotations.NullMarked;
