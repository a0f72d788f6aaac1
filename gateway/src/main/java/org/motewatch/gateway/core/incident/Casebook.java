package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.motewatch.gateway.core.acts.Assessment;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.snapshot.StateIo;

/** The open cases. Every change to one goes into the conclusions. */
public final class Casebook {
  private static final class Case {
    String key = "";
    Finding finding = Finding.BLANK;
    int holders;
    long lastCovered;
    long lastReleased = Long.MIN_VALUE;

    /** All that an event has covered, in case it turns out to be part of another. */
    final Map<List<String>, Span> covered = new LinkedHashMap<>();

    Case transfer(StateIo io) {
      key = io.text(key);
      finding = finding.transfer(io);
      holders = io.i32(holders);
      lastCovered = io.i64(lastCovered);
      lastReleased = io.i64(lastReleased);
      io.values(covered, Casebook::seriesOf, () -> Span.BLANK, span -> span.transfer(io));
      return this;
    }
  }

  private final Map<String, Case> open = new LinkedHashMap<>();
  private Conclusions conclusions = new Conclusions();

  /** From now on changes go here. With {@code restate}, so does every open case as it stands. */
  public void reportTo(Conclusions next, boolean restate) {
    conclusions = next;
    if (restate) {
      open.values().forEach(one -> next.state(one.key, one.finding));
    }
  }

  public boolean isOpen(String key) {
    return open.containsKey(key);
  }

  public Finding finding(String key) {
    return get(key).finding;
  }

  /** The event under this key, or else a new one that no node has joined yet. */
  Finding event(String key, Assessment assessment, Supplier<String> reason) {
    return isOpen(key)
        ? finding(key)
        : new Finding(
            Verdict.EVENT,
            Kind.LOCAL,
            List.of(),
            List.of(),
            NEVER,
            NEVER,
            assessment.confidence(),
            reason.get(),
            assessment.acts());
  }

  /** Opens a case with one holder, or adds a holder to the one that is open under this key. */
  public void hold(String key, Finding finding) {
    Case held = open.computeIfAbsent(key, any -> new Case());
    held.key = key;
    held.lastCovered = held.holders++ == 0 ? finding.start() : held.lastCovered;
    revise(key, finding);
  }

  public void revise(String key, Finding finding) {
    if (!finding.equals(get(key).finding)) {
      get(key).finding = finding;
      conclusions.state(key, finding);
    }
  }

  public void cover(String key, Span span) {
    if (span.from() <= span.to()) {
      get(key).lastCovered = Math.max(get(key).lastCovered, span.to());
      conclusions.cover(key, span);
      if (get(key).finding.verdict() == Verdict.EVENT) {
        get(key)
            .covered
            .merge(
                seriesOf(span),
                span,
                (known, more) ->
                    Span.of(
                        known.node(),
                        known.channel(),
                        Math.min(known.from(), more.from()),
                        Math.max(known.to(), more.to())));
      }
    }
  }

  /** One event turns out to be part of another, which takes over its holders and its readings. */
  public void merge(String key, String into) {
    Case part = get(key);
    get(into).holders += part.holders;
    Finding whole = get(into).finding;
    for (String channel : part.finding.channels()) {
      whole = whole.joinedBy(part.finding.nodes(), channel, part.finding.start());
    }
    revise(into, whole);
    part.covered.values().forEach(span -> cover(into, span));
    conclusions.merges.put(key, into);
    conclusions.state(key, null);
    open.remove(key);
  }

  /** A holder lets go at this time. The last one ends the case. */
  public void release(String key, long time) {
    Case held = get(key);
    held.lastReleased = Math.max(held.lastReleased, time);
    if (--held.holders == 0) {
      conclusions.state(key, held.finding.endedAt(held.lastReleased));
      open.remove(key);
    }
  }

  /** A holder turns out not to belong. If it was the only one, the case never stood. */
  public void withdraw(String key) {
    Case held = get(key);
    if (held.holders == 1 && held.finding.nodes().size() == 1) {
      conclusions.state(key, null);
      open.remove(key);
    } else {
      release(key, held.lastCovered);
    }
  }

  /** Ends every case: a silence at {@code time}, and the others with what they last covered. */
  public void endAll(long time) {
    for (Case one : open.values()) {
      long end = one.finding.kind() == Kind.SILENT ? time : Math.min(time, one.lastCovered);
      conclusions.state(one.key, one.finding.endedAt(end));
    }
    open.clear();
  }

  public void transfer(StateIo io) {
    io.values(open, one -> one.key, Case::new, one -> one.transfer(io));
    // Version 1 kept the alarms here too.
    open.values().removeIf(one -> one.finding.kind() == Kind.LIMIT);
  }

  private static List<String> seriesOf(Span span) {
    return List.of(span.node(), span.channel());
  }

  private Case get(String key) {
    return Objects.requireNonNull(open.get(key), key);
  }
}
