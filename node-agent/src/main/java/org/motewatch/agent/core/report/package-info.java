/** Decides what a window sends, under each scheme, and raises the owner's alarms. */
@NullMarked
package org.motewatch.agent.core.report;

import org.jspecify.annotations.NullMarked;
