/** Marks readings that stray from the sliding line, and the trouble that a range would hide. */
@NullMarked
package org.motewatch.agent.core.regress;

import org.jspecify.annotations.NullMarked;
