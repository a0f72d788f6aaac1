/** Judges window after window, and goes back when news comes late. */
@NullMarked
package org.motewatch.gateway.core.judge;

import org.jspecify.annotations.NullMarked;
