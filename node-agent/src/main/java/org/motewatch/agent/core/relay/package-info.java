/** Keeps records until the parent has them, and times their sending. */
@NullMarked
package org.motewatch.agent.core.relay;

import org.jspecify.annotations.NullMarked;
