package org.motewatch.gateway.core.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.snapshot.Pages;
import org.motewatch.gateway.core.snapshot.Shelf;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.wire.WireWriter;

/** The records of each window that may still be judged. Packed, they take a fifth of the room. */
final class Trays {
  private static final int PAGE_BYTES = 32 << 10;

  /** Less than this is not worth a page, even when no more is expected. */
  private static final int LEAST_PAGE_BYTES = 2 << 10;

  private final Shelf shelf;
  private final NavigableMap<Long, Tray> byWindow = new TreeMap<>();

  private final class Tray {
    final Pages pages = new Pages(shelf);
    WireWriter loose = new WireWriter();
    final List<Delivery> withdrawn = new ArrayList<>(0);
    long window;

    Tray(long window) {
      this.window = window;
    }

    void shelveIfOver(int bytes) {
      if (loose.length() > bytes) {
        pages.add(loose.toBytes());
        loose = new WireWriter();
      }
    }

    Tray transfer(StateIo io) {
      window = io.i64(window);
      pages.transfer(io);
      io.each(withdrawn, () -> Delivery.BLANK, one -> one.transfer(io));
      loose = new WireWriter().bytes(io.bytes(loose.toBytes()));
      return this;
    }
  }

  Trays(Shelf shelf) {
    this.shelf = shelf;
  }

  void add(long window, Delivery delivery) {
    Tray tray = byWindow.computeIfAbsent(window, Tray::new);
    tray.loose.bytes(StateIo.save(delivery::transfer));
    tray.shelveIfOver(PAGE_BYTES);
  }

  void withdraw(long window, Delivery delivery) {
    byWindow.computeIfAbsent(window, Tray::new).withdrawn.add(delivery);
  }

  /** In an order that does not depend on how they arrived. */
  List<Delivery> toJudge(long window) {
    List<Delivery> all = new ArrayList<>();
    Tray tray = byWindow.get(window);
    if (tray != null) {
      Consumer<StateIo> unpack =
          io -> {
            while (io.hasMore()) {
              all.add(Delivery.BLANK.transfer(io));
            }
          };
      tray.pages.restore(unpack);
      StateIo.restore(tray.loose.toBytes(), unpack);
      tray.withdrawn.forEach(all::remove);
      tray.shelveIfOver(LEAST_PAGE_BYTES);
    }
    all.sort(Delivery.ORDER);
    return all;
  }

  void forgetBefore(long window) {
    byWindow.headMap(window).clear();
  }

  void transfer(StateIo io) {
    io.values(byWindow, tray -> tray.window, () -> new Tray(0), tray -> tray.transfer(io));
  }
}
