/** Acknowledgements, retries, priority, duty cycle and failover, over opaque payloads. */
@NullMarked
package org.motewatch.protocol.link;

import org.jspecify.annotations.NullMarked;
