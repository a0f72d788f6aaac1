/** Keys, the handshake, and encrypt-then-authenticate for frames. */
@NullMarked
package org.motewatch.protocol.seal;

import org.jspecify.annotations.NullMarked;
