/** The bytes of the core's state. */
@NullMarked
package org.motewatch.gateway.core.snapshot;

import org.jspecify.annotations.NullMarked;
