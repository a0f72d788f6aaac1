/** The agent's own small launcher. */
@NullMarked
package org.motewatch.agent;

import org.jspecify.annotations.NullMarked;
