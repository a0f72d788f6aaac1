package org.motewatch.gateway.core.fuzzy;

/** What the cluster head makes of a sensor. */
public enum Decision {
  /** Faulty. */
  INFERIOR(Term.LOW),
  /** To be tested again in the next windows. */
  DOUBTFUL(Term.MEDIUM),
  /** Sound. */
  SUPERIOR(Term.HIGH);

  private final Term term;

  Decision(Term term) {
    this.term = term;
  }

  Term term() {
    return term;
  }
}
