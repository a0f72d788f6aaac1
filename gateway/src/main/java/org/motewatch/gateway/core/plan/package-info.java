/** What the gateway's core is told of its site. */
@NullMarked
package org.motewatch.gateway.core.plan;

import org.jspecify.annotations.NullMarked;
