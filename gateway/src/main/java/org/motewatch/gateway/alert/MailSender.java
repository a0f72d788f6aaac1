package org.motewatch.gateway.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.util.MailConnectException;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.port.Authorities;

/** Sends each alert as a plain mail, on a connection of its own. */
final class MailSender implements Sender {
  private static final String PATIENCE_MILLIS = "15000";

  private final Email email;
  private String warning = "";

  MailSender(Email email) {
    this.email = email;
  }

  @Override
  public void send(List<Alert> alerts) throws IOException {
    Session session = Session.getInstance(settings());
    boolean logsIn = !email.username().isEmpty();
    boolean taken = false;
    try (Transport transport = session.getTransport("smtp")) {
      MimeMessage message = message(session, alerts.get(0));
      transport.connect(logsIn ? email.username() : null, logsIn ? email.password() : null);
      warning = transmit(transport, message);
      taken = true;
    } catch (MessagingException e) {
      // A goodbye that fails must not send the mail twice.
      if (!taken) {
        throw failure(e);
      }
    }
  }

  @Override
  public String warning() {
    return warning;
  }

  /** One wrong address must neither keep the mail from the others, nor bring it to them twice. */
  private static String transmit(Transport transport, MimeMessage message)
      throws MessagingException {
    try {
      transport.sendMessage(message, message.getAllRecipients());
      return "";
    } catch (SendFailedException e) {
      if (listed(e.getValidSentAddresses()).findAny().isEmpty()) {
        throw e;
      }
      return refusal(e);
    }
  }

  private Properties settings() throws IOException {
    boolean starttls = email.starttls() && !email.beginsWithTls();
    Properties settings = new Properties();
    settings.put("mail.smtp.host", email.server().getHost());
    settings.put("mail.smtp.port", Integer.toString(email.port()));
    settings.put("mail.smtp.connectiontimeout", PATIENCE_MILLIS);
    settings.put("mail.smtp.timeout", PATIENCE_MILLIS);
    settings.put("mail.smtp.sendpartial", "true");
    settings.put("mail.smtp.ssl.enable", Boolean.toString(email.beginsWithTls()));
    settings.put("mail.smtp.starttls.enable", Boolean.toString(starttls));
    settings.put("mail.smtp.starttls.required", Boolean.toString(starttls));
    settings.put("mail.smtp.ssl.checkserveridentity", "true");
    if (!email.authorities().isEmpty()) {
      settings.put("mail.smtp.ssl.socketFactory", Authorities.socketsTrusting(email.authorities()));
      // The library would try again with the system's authorities.
      settings.put("mail.smtp.socketFactory.fallback", "false");
    }
    return settings;
  }

  private MimeMessage message(Session session, Alert alert) throws MessagingException, IOException {
    Template fields = new Template(alert.json());
    MimeMessage message =
        new MimeMessage(session) {
          /** With the same id, a mail that is sent again can be recognised. */
          @Override
          protected void updateMessageID() throws MessagingException {
            String domain = email.from().substring(email.from().lastIndexOf('@'));
            setHeader("Message-ID", "<" + alert.key() + domain + ">");
          }
        };
    message.setFrom(new InternetAddress(email.from(), "Motewatch", UTF_8.name()));
    message.setRecipients(Message.RecipientType.TO, String.join(",", email.to()));
    message.setSubject(fields.line("{{site}}: {{title}}"), UTF_8.name());
    message.setText(
        fields.body("{{message}}\n\n{{link}}", "text/plain").strip() + "\n", UTF_8.name());
    // So that nobody's holiday notice answers it (RFC 3834).
    message.setHeader("Auto-Submitted", "auto-generated");
    if (fields.line("{{priority}}").equals("5")) {
      message.setHeader("Importance", "high");
    }
    message.saveChanges();
    return message;
  }

  /** A server's own words are left out, since they may quote the login. */
  private static IOException failure(MessagingException e) {
    if (e instanceof SMTPSendFailedException refused) {
      String why = "the server refuses the mail with status " + refused.getReturnCode();
      if (refused.getCommand().startsWith("MAIL")) {
        return new IOException(why + "; check the login and the sender's address", e);
      }
      return refused.getReturnCode() / 100 == 5
          ? new BadMessageException(why)
          : new IOException(why, e);
    } else if (e instanceof SendFailedException refused) {
      return new IOException(refusal(refused), e);
    } else if (e instanceof AuthenticationFailedException) {
      return new IOException("the server refuses the username or the password", e);
    }
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      if (cause instanceof SSLException) {
        return new IOException(
            "TLS fails; is the server's certificate trusted, and for this name? Port 465 needs smtps://, and 587 smtp://",
            e);
      } else if (cause instanceof SocketTimeoutException) {
        return new IOException("the server does not answer; if its port is 465, write smtps://", e);
      }
    }
    if (e instanceof MailConnectException) {
      return new IOException("the server cannot be reached", e);
    }
    return new IOException(
        String.valueOf(e.getMessage()).contains("STARTTLS")
            ? "the server offers no STARTTLS, so nothing is sent"
            : "the connection breaks off",
        e);
  }

  private static String refusal(SendFailedException e) {
    return Stream.concat(listed(e.getInvalidAddresses()), listed(e.getValidUnsentAddresses()))
        .collect(Collectors.joining(", ", "the server takes no mail for ", ""));
  }

  private static Stream<String> listed(Address @Nullable [] addresses) {
    return addresses == null ? Stream.empty() : Stream.of(addresses).map(Address::toString);
  }
}
