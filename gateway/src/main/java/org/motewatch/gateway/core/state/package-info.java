/**
 * What the gateway holds and has learned about each node and channel. The stages read and update
 * it.
 */
@NullMarked
package org.motewatch.gateway.core.state;

import org.jspecify.annotations.NullMarked;
