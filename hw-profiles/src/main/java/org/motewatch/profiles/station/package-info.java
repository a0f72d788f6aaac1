/** What the agent's and the gateway's daemons have in common. */
@NullMarked
package org.motewatch.profiles.station;

import org.jspecify.annotations.NullMarked;
