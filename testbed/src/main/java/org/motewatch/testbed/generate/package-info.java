/** Makes up realistic sites, with faults and events at known times. */
@NullMarked
package org.motewatch.testbed.generate;

import org.jspecify.annotations.NullMarked;
