/** Stage 5: runs of verdicts become incidents, which are published under lasting ids. */
@NullMarked
package org.motewatch.gateway.core.incident;

import org.jspecify.annotations.NullMarked;
