package shortlink.stats;

import shortlink.click.Quarters;

/**
 * The quarter hours from {@code first} up to {@code last}. They are some whole UTC days, from
 * {@link #firstDay} up to {@link #endDay}, and a part of a day at either end.
 */
record Span(int first, int last) {
  /** Lets a query on {@code click_period} use the index by time, whose condition this is. */
  static final String BY_TIME = "span + 0 <> 0";

  static Span of(Range range) {
    return new Span(Quarters.containing(range.from()), Quarters.containing(range.to()));
  }

  int firstDay() {
    return Math.min(last, Quarters.dayOf(first + Quarters.PER_DAY - 1));
  }

  int endDay() {
    return Math.max(firstDay(), Quarters.dayOf(last));
  }

  /** The whole days that this touches. */
  Span days() {
    return new Span(Quarters.dayOf(first), Quarters.dayOf(last + Quarters.PER_DAY - 1));
  }

  boolean contains(int quarter) {
    return quarter >= first && quarter < last;
  }
}
