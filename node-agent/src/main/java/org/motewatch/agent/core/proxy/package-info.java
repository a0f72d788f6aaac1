/** Runs a node's core for each device that cannot run one itself. */
@NullMarked
package org.motewatch.agent.core.proxy;

import org.jspecify.annotations.NullMarked;
