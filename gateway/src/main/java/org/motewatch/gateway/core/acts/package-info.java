/** Stage 4: turns the evidence on a candidate into the three acts. */
@NullMarked
package org.motewatch.gateway.core.acts;

import org.jspecify.annotations.NullMarked;
