/** What a relay or the gateway takes from a child. */
@NullMarked
package org.motewatch.protocol.admission;

import org.jspecify.annotations.NullMarked;
