/** The cluster head: three acts, and the Mamdani rule base that weighs them. */
@NullMarked
package org.motewatch.gateway.core.fuzzy;

import org.jspecify.annotations.NullMarked;
