package org.motewatch.agent.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;

/** Zigbee2MQTT's {@code BASE/FRIENDLY_NAME}, which holds one JSON object with a device's state. */
final class Zigbee2Mqtt extends TopicReader {
  /** Keys are not kept, or a flood of new ones would fill the library's table. */
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private static final String RENAMED = "bridge/response/device/rename";
  private static final String REMOVED = "bridge/response/device/remove";

  /** A friendly name may have slashes too. */
  private static final Pattern NO_STATE =
      Pattern.compile("(?s)bridge(/.*)?|.*/(availability|action)|.*/(set|get)(/.*)?");

  private final String base;
  private final Channels channels;

  Zigbee2Mqtt(String base, Channels channels, Source.Sink sink) {
    super(sink);
    this.base = base + "/";
    this.channels = channels;
  }

  @Override
  public String filter() {
    return base + "#";
  }

  @Override
  boolean concerns(String topic) {
    String name = topic.startsWith(base) ? topic.substring(base.length()) : "";
    return name.equals(RENAMED)
        || name.equals(REMOVED)
        || !(name.isEmpty() || NO_STATE.matcher(name).matches());
  }

  @Override
  void read(String topic, String payload, boolean retained) {
    String name = topic.substring(base.length());
    try (JsonParser json = JSON.createParser(payload)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        sink().skipped(Skip.MALFORMED);
      } else if (!name.equals(RENAMED) && !name.equals(REMOVED)) {
        readState(name, json, retained);
      } else if (!retained) {
        readResponse(name.equals(RENAMED) ? "/data/from" : "/data/id", json);
      }
    } catch (IOException e) {
      sink().skipped(Skip.MALFORMED);
    }
  }

  private void readState(String device, JsonParser json, boolean retained) throws IOException {
    Map<String, Double> values = new LinkedHashMap<>();
    String lastSeen = "";
    boolean mistyped = false;
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      Optional<String> channel = channels.take(key);
      if (key.equals("last_seen") && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
        lastSeen = json.getText();
      } else if (channel.isPresent()
          && token.isNumeric()
          && Double.isFinite(json.getDoubleValue())) {
        // Before version 2, illuminance was a raw number wherever illuminance_lux stood beside it.
        if (!(key.equals("illuminance") && values.containsKey(channel.get()))) {
          values.put(channel.get(), json.getDoubleValue());
        }
      } else {
        mistyped |= channel.isPresent() && token != JsonToken.VALUE_NULL;
      }
      json.skipChildren();
    }
    if (json.nextToken() != null) {
      sink().skipped(Skip.MALFORMED);
      return;
    }
    if (mistyped) {
      sink().skipped(Skip.NO_NUMBER);
    }
    // The messages of one report may share a second.
    tell(
        device,
        values,
        lastSeen.isEmpty() ? "" : lastSeen.hashCode() + " " + values.hashCode(),
        retained);
  }

  /** A device that is renamed or removed would otherwise be missed for ever. */
  private void readResponse(String pointer, JsonParser json) throws IOException {
    Map<String, String> texts = new HashMap<>();
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      if (token == JsonToken.VALUE_STRING && json.getParsingContext().getNestingDepth() <= 2) {
        texts.put(json.getParsingContext().pathAsPointer().toString(), json.getText());
      }
    }
    String device = texts.get(pointer);
    if (device != null && "ok".equals(texts.get("/status"))) {
      sink().heard(new Message.Removal(device.strip()));
    }
  }
}
