/** Holds each limit, and keeps its alarm in step with the readings. No window is waited for. */
@NullMarked
package org.motewatch.gateway.core.alarm;

import org.jspecify.annotations.NullMarked;
