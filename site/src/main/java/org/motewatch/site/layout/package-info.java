/** Where the nodes stand. */
@NullMarked
package org.motewatch.site.layout;

import org.jspecify.annotations.NullMarked;
