/** The motewatch command. It parses, calls and prints, and decides nothing. */
@NullMarked
package org.motewatch.cli;

import org.jspecify.annotations.NullMarked;
