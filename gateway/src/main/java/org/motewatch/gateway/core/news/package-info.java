/** What the core tells the world. Times are the gateway's, and ends are inclusive. */
@NullMarked
package org.motewatch.gateway.core.news;

import org.jspecify.annotations.NullMarked;
