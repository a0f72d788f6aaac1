/** The doctor and trace commands, which both programs have. */
@NullMarked
package org.motewatch.agent.tools;

import org.jspecify.annotations.NullMarked;
