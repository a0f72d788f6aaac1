/** Where a proxy hears its devices: a broker's topics, stock motes, and lines of text. */
@NullMarked
package org.motewatch.agent.source;

import org.jspecify.annotations.NullMarked;
