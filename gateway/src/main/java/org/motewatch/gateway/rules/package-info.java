/** Reads the cluster head's rules from their text. */
@NullMarked
package org.motewatch.gateway.rules;

import org.jspecify.annotations.NullMarked;
