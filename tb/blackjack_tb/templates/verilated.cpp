// The baseline of `blackjack bench`: a tournament's table under Verilator, game after game.
#include <cstdio>
#include <ctime>

#include "Vtop.h"

int main() {
  Vtop table;
  long clocks = 0, chips = 0;
  auto tick = [&] {
    table.clock = 0;
    table.eval();
    table.clock = 1;
    table.eval();
    clocks++;
  };
  std::clock_t start = std::clock();
  for (unsigned seed = 1; seed <= {{ games }}; seed++) {
    table.seed = seed;
    table.globalReset = 1;
    tick();
    table.globalReset = 0;
    while (!table.gameOver) tick();
    chips += table.chips1;
  }
  std::printf("%ld %f %ld\n", clocks, double(std::clock() - start) / CLOCKS_PER_SEC, chips);
}
