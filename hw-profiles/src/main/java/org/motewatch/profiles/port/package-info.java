/** Serial ports and sockets, kept open and watched. */
@NullMarked
package org.motewatch.profiles.port;

import org.jspecify.annotations.NullMarked;
