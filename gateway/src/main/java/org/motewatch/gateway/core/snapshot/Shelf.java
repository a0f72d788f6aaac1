package org.motewatch.gateway.core.snapshot;

/**
 * Holds the pages of state that are wanted again only after a backlog or a restart. They are many
 * times the size of the state in use, so a daemon keeps them on disk.
 */
public interface Shelf {
  /** Each page is its own ticket, so a snapshot needs nothing beside it. */
  Shelf NONE =
      new Shelf() {
        @Override
        public byte[] put(byte[] page) {
          return page;
        }

        @Override
        public byte[] get(byte[] ticket) {
          return ticket;
        }

        @Override
        public void keep(byte[] ticket) {}
      };

  /** Returns the page's ticket. */
  byte[] put(byte[] page);

  byte[] get(byte[] ticket);

  /** The snapshot that is being made needs this page. Once it is stored, all others may go. */
  void keep(byte[] ticket);
}
