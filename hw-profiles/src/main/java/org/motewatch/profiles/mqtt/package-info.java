/** A connection to an MQTT broker, as the gateway and a proxy use it. */
@NullMarked
package org.motewatch.profiles.mqtt;

import org.jspecify.annotations.NullMarked;
