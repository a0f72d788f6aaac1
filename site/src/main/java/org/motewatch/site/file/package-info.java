/** The site file: what the owner writes, checked line by line. */
@NullMarked
package org.motewatch.site.file;

import org.jspecify.annotations.NullMarked;
