/** What people and other programs see of the gateway's news. */
@NullMarked
package org.motewatch.gateway.views;

import org.jspecify.annotations.NullMarked;
