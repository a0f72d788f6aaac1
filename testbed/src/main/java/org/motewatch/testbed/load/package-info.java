/** Nodes that make up their records, to put a real gateway under load. */
@NullMarked
package org.motewatch.testbed.load;

import org.jspecify.annotations.NullMarked;
