/** The gateway's core: frames and the time in; frames, requests to write and news out. */
@NullMarked
package org.motewatch.gateway.core;

import org.jspecify.annotations.NullMarked;
