/** Times the product as whole processes, started the way users start them. */
@NullMarked
package org.motewatch.lab.benchmark;

import org.jspecify.annotations.NullMarked;
