/** The history and the news as CSV tables and as text for a terminal. */
@NullMarked
package org.motewatch.gateway.export;

import org.jspecify.annotations.NullMarked;
