// The second player's guaranteed edge with an evenly coloured deck, as a C programmer would find it: in
// doubles, with no bound on their error. It tries the two shifted replies to each first choice, and then
// every reply to the first choice that did best. A pattern is a number, with its first card highest.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 64 };

// A state is the longest start of either pattern that the pile ends with, written after a leading 1.
static int automaton(int length, int first, int reply, int next[][2], int gain[][2]) {
  int starts[MOST_STATES] = {1}, states = 1;
  for (int state = 0; state < states; state++)
    for (int card = 0; card < 2; card++) {
      int pile = starts[state] << 1 | card, cards = 31 - __builtin_clz(pile);
      gain[state][card] = (pile == (1 << length | reply)) - (pile == (1 << length | first));
      if (gain[state][card]) cards = 0;
      for (; cards; cards--) {
        int end = pile & ((1 << cards) - 1);
        if (end == first >> (length - cards) || end == reply >> (length - cards)) break;
      }
      int start = 1 << cards | (pile & ((1 << cards) - 1)), target = 0;
      while (target < states && starts[target] != start) target++;
      if (target == states) starts[states++] = start;
      next[state][card] = target;
    }
  return states;
}

// Count the orders a card at a time, by state, reds turned and lead.
static double edge(int length, int size, int first, int reply) {
  int next[MOST_STATES][2], gain[MOST_STATES][2], states = automaton(length, first, reply, next, gain);
  int level = 2 * size / length + 1, leads = 2 * level + 1, plane = (size + 2) * leads;
  double *now = calloc(states * plane, sizeof *now), *after = calloc(states * plane, sizeof *after);
  now[level] = 1;
  for (int turned = 0; turned < 2 * size; turned++) {
    int fewest = turned > size ? turned - size : 0, most = turned < size ? turned : size;
    int from = fewest * leads + 1, cells = (most - fewest + 1) * leads - 2;
    for (int state = 0; state < states; state++)
      memset(after + state * plane + fewest * leads, 0, (most - fewest + 2) * leads * sizeof *after);
    for (int state = 0; state < states; state++)
      for (int red = 0; red < 2; red++) {
        const double *restrict source = now + state * plane + from;
        double *restrict target = after + next[state][red] * plane + from + red * leads + gain[state][red];
        for (int cell = 0; cell < cells; cell++) target[cell] += source[cell];
      }
    double *spare = now;
    now = after, after = spare;
  }
  double orders = 0, margin = 0;
  for (int state = 0; state < states; state++)
    for (int lead = 0; lead < leads; lead++) {
      double count = now[state * plane + size * leads + lead];
      orders += count, margin += count * ((lead > level) - (lead < level));
    }
  free(now), free(after);
  return margin / orders;
}

double guaranteed_edge(int64_t length, int64_t size) {
  int best = 0;
  double least = 2;
  for (int first = 0; first < 1 << (length - 1); first++) {
    double conceded = -1;
    for (int card = 0; card < 2; card++) {
      int reply = card << (length - 1) | first >> 1;
      double found = reply == first ? -1 : edge(length, size, first, reply);
      if (found > conceded) conceded = found;
    }
    if (conceded < least) least = conceded, best = first;
  }
  for (int reply = 0; reply < 1 << length; reply++) {
    double found = reply == best ? -1 : edge(length, size, best, reply);
    if (found > least) least = found;
  }
  return least;
}
