package org.motewatch.site.provision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.gateway.alert.Email;
import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.fuzzy.Decision;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.daemon.OutletConfig;
import org.motewatch.gateway.mqtt.MqttConfig;
import org.motewatch.profiles.InputException;
import org.motewatch.site.file.SiteReader;

/** What the site file says of the gateway alone: its rules and its outlets. */
class GatewayKeysTest {
  private static final String SITE =
      """
      name = "Old barn"
      radios.lan = { profile = "tcp", host = "127.0.0.1" }
      nodes.a = {}
      mqtt = { url = "mqtt://broker.example", username = "me", password = " hunter2 " }
      alerts = { dead_man = "https://ping.example/hunter2" }
      [webhooks.phone]
      url = "https://ntfy.example/hunter2"
      headers = { Authorization = "Bearer hunter2", Title = "{{title}}" }
      verdicts = ["event"]
      nodes = ["a"]
      [emails.office]
      url = "smtp://mail.example"
      username = "barn@mail.example"
      password = "hunter2"
      to = ["Ann <ann@mail.example>", "bob@mail.example"]
      """;

  @TempDir Path folder;

  @Test
  void theOutletsReachTheGatewayAndTheirSecretsReachNothingElse() throws IOException {
    GatewayConfig config = provision(SITE);
    OutletConfig outlets = config.outlets();
    String token = Files.readString(Provision.tokenFile(out())).strip();

    assertThat(outlets.web().isPrivate()).isTrue();
    assertThat(outlets.web().token().reveal()).isEqualTo(token);
    assertThat(outlets.mqtt().orElseThrow())
        .extracting(mqtt -> mqtt.broker().password(), MqttConfig::prefix, MqttConfig::discovery)
        .containsExactly(" hunter2 ", "motewatch/Old barn", "homeassistant");
    assertThat(outlets.webhooks().get(0).headers())
        .containsEntry("authorization", "Bearer hunter2");
    assertThat(outlets.webhooks().get(0).route().verdicts()).containsExactly(Verdict.EVENT);
    assertThat(outlets.webhooks().get(0).route().nodes()).containsExactly("a");
    assertThat(outlets.emails().get(0))
        .extracting(Email::starttls, Email::password, Email::from, Email::to)
        .containsExactly(
            true, "hunter2", "barn@mail.example", List.of("ann@mail.example", "bob@mail.example"));
    assertThat(config + config.planText() + Files.readString(Provision.nodeFile(out(), "a")))
        .doesNotContain("hunter2", "IGh1bnRlcjIg", token);
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(Provision.tokenFile(out()))))
        .isEqualTo("rw-------");

    assertThat(provision(SITE).outlets().web().token().reveal()).isEqualTo(token);
    Files.delete(Provision.tokenFile(out()));
    OutletConfig again = provision(SITE).outlets();
    assertThat(again.web().token().reveal()).isNotEqualTo(token);
    assertThat(again.siteId()).isEqualTo(outlets.siteId());
  }

  @Test
  void webhooksOnTheFreeNtfyServiceShareItsDailyLimit() throws IOException {
    String more =
        """
        [webhooks]
        one.url = "https://ntfy.sh/one"
        two = { url = "https://ntfy.sh/two", body = "{{message}}" }
        other = { url = "https://hook.example", ntfy = true, daily_limit = 50 }
        """;

    assertThat(provision(SITE + more).outlets().webhooks())
        .extracting(one -> one.name() + " " + one.isNtfy() + " " + one.dailyLimit())
        .containsExactlyInAnyOrder(
            "webhook phone true 0",
            "webhook one true 125",
            "webhook two false 125",
            "webhook other true 50");
  }

  @Test
  void theOwnersRulesTravelInsideTheGatewaysFile() throws IOException {
    Acts lonelyStep = new Acts(Acts.LOW, Acts.MEDIUM, Acts.LOW);
    assertThat(provision(SITE).plan().reasoning().rules().decide(lonelyStep).decision())
        .isEqualTo(Decision.INFERIOR);

    Path rules =
        Files.writeString(
            folder.resolve("my.rules"), "\uFEFF# mine\r\nlow medium low superior\r\n");
    provision("rules = 'my.rules'\n" + SITE);
    Files.writeString(rules, "low medium superior\n");

    assertThat(
            GatewayConfig.read(Provision.gatewayFile(out()))
                .plan()
                .reasoning()
                .rules()
                .decide(lonelyStep)
                .decision())
        .isEqualTo(Decision.SUPERIOR);
    assertThatThrownBy(() -> provision("rules = 'my.rules'\n" + SITE))
        .hasMessageContaining("site.toml line 1: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "name = \"Old barn\" | # | line 4: a site on a broker needs a name",
        "mqtt://broker | mqtt://me:hunter2@broker | line 4: give the broker's username",
        "mqtt://broker | http://broker | line 4: the broker's address",
        "\" hunter2 \" | hunter2 | line 4: this is not TOML",
        ", username | , prefix = 'a/#', username | line 4: a prefix",
        ", username | , ca = 'site.toml', username | line 4: with mqtt:// there is no TLS",
        "\"mqtt://broker.example\" | 'mqtts://broker.example', ca = 'site.toml' | line 4: the broker's authority",
        "https://ntfy | ntfy | line 7: the address must be like",
        "{{title}} | {{titel}} | line 8: there is no field {{titel}}",
        "Title | Host | line 8: 'Host' is not a header",
        "\"event\" | \"events\" | line 9: there is no verdict 'events'",
        "[\"a\"] | ['A'] | line 10: there is no node 'A'",
        "[\"a\"] | [] | line 10: 'nodes' must name a node",
        "nodes = [ | zones = [ | line 10: there is no zone 'a'; no node has one",
        "smtp://mail | smtp://me:hunter2@mail | line 12: give the mail server's username",
        "smtp://mail | mail | line 12: the mail server's address",
        "username = \"barn | starttls = false\\nusername = \"barn | line 14: with starttls = false",
        "bob@mail.example | bob | line 15: 'bob' is not an address",
        "to = | # | 'to' must name a recipient",
        "alerts = { | http = { listen = '0.0.0.0:80' }\\nalerts = { | line 5: 'listen' must be"
      })
  void aMistakeIsNamedWithItsLineAndQuotesNoSecret(String right, String wrong, String message) {
    assertThatThrownBy(() -> provision(SITE.replace(right, wrong.replace("\\n", "\n"))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter");
    assertThat(out()).doesNotExist();
  }

  private Path out() {
    return folder.resolve("config");
  }

  @Test
  void aBackslashInAHeadingIsNamedWithItsLine() {
    assertThatThrownBy(() -> provision("format = 1\n[nodes.\"barn\\East\"]\n"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("line 2: Invalid escape sequence");
  }

  @Test
  void aWindowsPathInDoubleQuotesIsNamedWithItsLine() {
    assertThatThrownBy(() -> provision("format = 1\nrules = \"C:\\Users\"\n"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("line 2: Invalid unicode escape sequence");
  }

  private GatewayConfig provision(String text) throws IOException {
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), out(), List.of());
    return GatewayConfig.read(Provision.gatewayFile(out()));
  }
}
