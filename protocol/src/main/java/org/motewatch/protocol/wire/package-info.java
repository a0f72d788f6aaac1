/** The bytes of records, as docs/wire-format.md specifies them. */
@NullMarked
package org.motewatch.protocol.wire;

import org.jspecify.annotations.NullMarked;
