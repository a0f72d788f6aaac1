package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.motewatch.gateway.core.incident.Conclusions.Stroke;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.snapshot.StateIo;

/**
 * Turns conclusions into news. It is never rolled back: when windows are judged again it publishes
 * only the difference, and incidents keep their ids and the time at which they were decided.
 */
public final class Publisher {
  private static final class Published {
    String key = "";
    long id;
    long decided;

    /** The last window that changed it. */
    long window;

    Finding finding = Finding.BLANK;
    boolean withdrawn;

    Published transfer(StateIo io) {
      key = io.text(key);
      id = io.i64(id);
      decided = io.i64(decided);
      window = io.i64(window);
      finding = finding.transfer(io);
      withdrawn = io.flag(withdrawn);
      return this;
    }
  }

  private record Covered(long incident, Span span) {}

  private record Logged(long window, Covered covered) {
    Logged transfer(StateIo io) {
      return new Logged(
          io.i64(window), new Covered(io.i64(covered.incident()), covered.span().transfer(io)));
    }
  }

  private final Consumer<News> news;
  private final Map<String, Published> published = new LinkedHashMap<>();

  /** In the order of their windows. */
  private final Deque<Logged> log = new ArrayDeque<>();

  private long nextId = 1;

  public Publisher(Consumer<News> news) {
    this.news = news;
  }

  public long newId() {
    return nextId++;
  }

  /** Publishes the conclusions of windows that were never judged before. */
  public void publish(Conclusions conclusions, long now) {
    publish(conclusions, new ArrayList<>(), new LinkedHashSet<>(), now);
  }

  /**
   * The conclusions take the place of all that came from {@code firstWindow} on. Nodes that have
   * left the site cannot be judged again, so what was found of them stays.
   */
  public void replace(long firstWindow, Conclusions conclusions, Set<String> siteNodes, long now) {
    List<Published> orphans = new ArrayList<>();
    for (Published one : published.values()) {
      if (Collections.disjoint(siteNodes, one.finding.nodes())) {
        conclusions.forget(one.key);
        if (!one.withdrawn && one.finding.end() == NEVER) {
          update(one, one.finding.endedAt(now));
        }
      } else if (one.window >= firstWindow
          && !one.withdrawn
          && !conclusions.cases.containsKey(one.key)) {
        orphans.add(one);
      }
    }
    Set<Covered> stale = new LinkedHashSet<>();
    while (!log.isEmpty() && log.getLast().window() >= firstWindow) {
      stale.add(log.removeLast().covered());
    }
    stale.removeIf(covered -> !siteNodes.contains(covered.span().node()));
    publish(conclusions, orphans, stale, now);
  }

  public void continueAfter(Publisher earlier) {
    nextId = earlier.nextId;
  }

  /** Windows before this one will not be judged again. */
  public void forgetBefore(long window) {
    while (!log.isEmpty() && log.getFirst().window() < window) {
      log.removeFirst();
    }
    published
        .values()
        .removeIf(one -> one.window < window && (one.withdrawn || one.finding.end() != NEVER));
  }

  public void transfer(StateIo io) {
    nextId = io.i64(nextId);
    io.values(published, one -> one.key, Published::new, one -> one.transfer(io));
    io.each(log, () -> new Logged(0, new Covered(0, Span.BLANK)), entry -> entry.transfer(io));
    if (io.version() == 1) {
      // That version kept the alarms here too.
      published.values().removeIf(one -> one.finding.kind() == Kind.LIMIT);
      log.removeIf(entry -> !Double.isNaN(entry.covered().span().sparedLow()));
    }
  }

  private void publish(
      Conclusions conclusions, List<Published> orphans, Set<Covered> stale, long now) {
    conclusions.cases.forEach(
        (key, latest) -> {
          Finding finding = latest.finding();
          Published known = published.get(key);
          if (finding != null) {
            known = known == null ? adoptOrCreate(key, finding, orphans, now) : known;
            update(known, finding);
          } else if (known != null && !conclusions.merges.containsKey(key)) {
            withdraw(known, 0);
          }
          if (known != null) {
            known.window = latest.window();
          }
        });
    conclusions.merges.forEach(
        (key, into) -> {
          Published part = published.get(key);
          Published whole = published.get(into);
          if (part != null) {
            withdraw(part, whole == null ? 0 : whole.id);
          }
        });
    orphans.forEach(orphan -> withdraw(orphan, 0));
    for (Stroke stroke : conclusions.strokes) {
      Published owner = published.get(stroke.key());
      if (owner != null) {
        Covered covered = new Covered(owner.id, stroke.span());
        log.add(new Logged(stroke.window(), covered));
        if (!stale.remove(covered)) {
          news.accept(new News.Coverage(owner.id, stroke.span(), now));
        }
      }
    }
    stale.forEach(covered -> news.accept(new News.Retraction(covered.incident(), covered.span())));
  }

  private Published adoptOrCreate(String key, Finding finding, List<Published> orphans, long now) {
    for (Iterator<Published> each = orphans.iterator(); each.hasNext(); ) {
      Published orphan = each.next();
      if (isSameHappening(orphan.finding, finding)) {
        each.remove();
        published.remove(orphan.key);
        orphan.key = key;
        published.put(key, orphan);
        return orphan;
      }
    }
    return create(key, now);
  }

  private static boolean isSameHappening(Finding a, Finding b) {
    return a.verdict() == b.verdict()
        && (a.kind() == Kind.SILENT) == (b.kind() == Kind.SILENT)
        && a.start() <= b.end()
        && b.start() <= a.end()
        && !Collections.disjoint(a.nodes(), b.nodes())
        && (a.channels().equals(b.channels()) || !Collections.disjoint(a.channels(), b.channels()));
  }

  private Published create(String key, long now) {
    Published created = new Published();
    created.key = key;
    created.id = newId();
    created.decided = now;
    published.put(key, created);
    return created;
  }

  private void update(Published one, Finding finding) {
    if (one.withdrawn || !one.finding.equals(finding)) {
      one.withdrawn = false;
      one.finding = finding;
      news.accept(new News.Incident(one.id, one.decided, finding));
    }
  }

  private void withdraw(Published one, long partOf) {
    if (!one.withdrawn) {
      one.withdrawn = true;
      news.accept(new News.Withdrawal(one.id, partOf));
    }
  }
}
