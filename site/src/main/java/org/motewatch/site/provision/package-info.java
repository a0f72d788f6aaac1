/** Turns a site into the gateway's and each node's configuration. */
@NullMarked
package org.motewatch.site.provision;

import org.jspecify.annotations.NullMarked;
